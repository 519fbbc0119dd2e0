import { inverseDocumentFrequency, tokenize } from "@amk/core/search";
import type { Database } from "../store/database.js";
import { FREQUENCY_BITS, IS_FACT } from "../store/search-index/packing.js";
import { standingIn } from "../store/standing.js";
import { corpusOf, countPostings, type Corpus, type Run } from "./corpus.js";
import { inflectionsIn, runsInAnyForm } from "./forms.js";
import { dropExpired, putNewerFirst } from "./newer.js";
import type { Query } from "./query.js";
import { byScore } from "./rank.js";
import { applyRevisionsAndFeedback } from "./revisions.js";

/*
 * A rank says which entry is best, even when all are bad. To speak unasked, amk needs an absolute measure:
 * the evidence for an entry is the number of the prompt's words that it has, where a word that no other entry
 * has counts as 1 and a commoner one as less.
 */

/** About two distinctive words. One can be chance. */
const MIN_EVIDENCE = 1.8;
/** A word that only two or three entries have. */
const MIN_EVIDENCE_OF_ONE_WORD = 0.75;
/** Evidence times its share of the prompt: a long prompt has more chances to match, so it must match more. */
const MIN_FOCUS = 0.8;

const NEIGHBOUR_SHARE = 0.5;
/** Beyond this many words an entry matches more by chance, and is marked down. */
const ORDINARY_LENGTH = 80;
/** Added to the number of entries, so that a young store's only topic does not seem commonplace. */
const UNSEEN_ENTRIES = 50;

/** Rare in a young store, but no sign of a shared subject. */
export const EVERYDAY_WORDS = new Set(
  tokenize(`add also bug change check code commit create error explain fail file find fix function get go help issue
  keep let like look make need new now one problem put remove review run see set show still test thing try two
  update use want way work write wrong`),
);
const EVERYDAY_SHARE = 0.25;

/** Only this many entries have their neighbours weighed. */
const MAX_LEADS = 60;
/** Only the weightiest words are borrowed from neighbours: as many as there are bits in a number. */
const BORROWED_TERMS = 32;

export interface Related {
  seq: number;
  /** The turn that follows it. */
  nextSeq: number | undefined;
  /** The same for entries of one conversation. */
  conversation: number;
}

/** The entries that clear the relevance floor, or `floorShare` of it, best first. */
export async function findRelated(
  database: Database,
  namespace: string,
  query: Query,
  ownSeqs: readonly number[],
  floorShare = 1,
): Promise<Related[]> {
  // One word is too little, unless it is a question's whole subject and a fact has it: "Am I vegetarian?"
  const isShortQuestion = query.terms.length === 1 && /[?？]\s*$/.test(query.text);
  if (query.terms.length < 2 && !isShortQuestion) return [];
  const corpus = await corpusOf(database, namespace);
  const terms = await weighTerms(database, corpus, query);
  const possible = terms.reduce((sum, { weight }) => sum + weight, 0);
  const floor =
    floorShare *
    (isShortQuestion ? MIN_EVIDENCE_OF_ONE_WORD : Math.max(MIN_EVIDENCE, Math.sqrt(MIN_FOCUS * possible)));

  // No entry reaches the floor unless it, or a neighbour, has half of that by itself.
  const evidence = new Evidence(corpus, terms, floor / 2);
  if (evidence.leads.length === 0) return [];
  const own = new Set(ownSeqs);
  const isOthers = (document: number) =>
    document >= 0 &&
    !own.has(corpus.seq(document)) &&
    (!isShortQuestion || (corpus.traits(document) & IS_FACT) !== 0);
  const leads = evidence.leads
    .filter(isOthers)
    .map((document) => ({ document, score: evidence.alone(document) }))
    .sort(byScore)
    .slice(0, MAX_LEADS);
  const around = leads.flatMap(({ document }) => [
    document,
    corpus.neighbour(document, -1),
    corpus.neighbour(document, 1),
  ]);
  const candidates = new Set(around.filter(isOthers));

  const scores = new Float32Array(corpus.size);
  for (const document of candidates) scores[document] = evidence.withNeighbours(document);
  const standing = await standingIn(database, namespace);
  for (const successor of applyRevisionsAndFeedback(standing, corpus, scores).keys())
    candidates.add(successor);
  dropExpired(standing, corpus, scores);

  const aboveFloor = () =>
    [...candidates]
      .map((document) => ({ document, score: scores[document] ?? 0 }))
      .filter(({ document, score }) => score >= floor && isOthers(document))
      .sort(byScore);
  for (const newer of await putNewerFirst(database, corpus, query, aboveFloor(), scores))
    candidates.add(newer);

  return aboveFloor().map(({ document }) => {
    const [seq, next] = [corpus.seq(document), corpus.neighbour(document, 1)];
    return {
      seq,
      nextSeq: next < 0 ? undefined : corpus.seq(next),
      conversation: corpus.session(document) || -seq,
    };
  });
}

interface WeighedTerm {
  runs: Run[];
  weight: number;
}

async function weighTerms(
  database: Database,
  corpus: Corpus,
  { text, terms }: Query,
): Promise<WeighedTerm[]> {
  const inflections = inflectionsIn(corpus, text);
  const runsOf = await corpus.lookUp(database, terms.flatMap(inflections));
  const population = corpus.size + UNSEEN_ENTRIES;
  return terms.map((term) => {
    const runs = runsInAnyForm(runsOf, inflections(term));
    const rarity =
      inverseDocumentFrequency(population, countPostings(runs)) / inverseDocumentFrequency(population, 1);
    const isEveryday = EVERYDAY_WORDS.has(term) || /^\d+$/.test(term);
    return { runs, weight: Math.min(1, rarity) * (isEveryday ? EVERYDAY_SHARE : 1) };
  });
}

class Evidence {
  /** The documents whose own words weigh at least `leadWeight`. */
  readonly leads: number[] = [];
  readonly #corpus: Corpus;
  readonly #sums: Float32Array;
  /** For each document, a bit for each of `#terms` that it has. */
  readonly #held: Int32Array;
  readonly #terms: WeighedTerm[];

  constructor(corpus: Corpus, terms: readonly WeighedTerm[], leadWeight: number) {
    this.#corpus = corpus;
    this.#sums = new Float32Array(corpus.size);
    this.#held = new Int32Array(corpus.size);
    this.#terms = terms.filter(({ runs }) => runs.length > 0).sort((a, b) => b.weight - a.weight);
    for (const [index, { runs, weight }] of this.#terms.entries()) {
      for (const run of runs) this.#add(run, weight, index < BORROWED_TERMS ? 1 << index : 0, leadWeight);
    }
  }

  alone(document: number): number {
    return (this.#sums[document] ?? 0) * this.#lengthShare(document);
  }

  withNeighbours(document: number): number {
    const heldBy = (step: -1 | 1) => this.#held[this.#corpus.neighbour(document, step)] ?? 0;
    let sum = this.#sums[document] ?? 0;
    let borrowed = (heldBy(-1) | heldBy(1)) & ~(this.#held[document] ?? 0);
    for (let index = 0; borrowed !== 0; index++, borrowed >>>= 1) {
      if (borrowed & 1) sum += NEIGHBOUR_SHARE * (this.#terms[index]?.weight ?? 0);
    }
    return sum * this.#lengthShare(document);
  }

  #lengthShare(document: number): number {
    return Math.max(1, this.#corpus.length(document) / ORDINARY_LENGTH) ** -0.25;
  }

  #add({ base, postings }: Run, weight: number, bit: number, leadWeight: number): void {
    const sums = this.#sums;
    const held = this.#held;
    for (let index = 0; index < postings.length; index++) {
      const document = base + ((postings[index] ?? 0) >> FREQUENCY_BITS);
      const before = sums[document] ?? 0;
      sums[document] = before + weight;
      held[document] = (held[document] ?? 0) | bit;
      if (before < leadWeight && (sums[document] ?? 0) >= leadWeight) this.leads.push(document);
    }
  }
}
