import { inverseDocumentFrequency, tokenize } from "@amk/core/search";
import type { Database } from "@amk/core/sqlite";
import { corpusOf, countPostings, type Corpus, type Run } from "./corpus.js";
import { FREQUENCY_BITS } from "./packing.js";
import type { Query } from "./query.js";
import { best } from "./rank.js";
import { applyStanding } from "./standing.js";

/*
 * A rank says which entry is best, even when all are bad. To speak unasked, amk needs an absolute measure:
 * the evidence for an entry is the number of the prompt's words that it has, where a word that no other entry
 * has counts as 1 and a commoner one as less.
 */

/** About two distinctive words. One can be chance. */
const MIN_EVIDENCE = 1.8;
/** Evidence times its share of the prompt: a long prompt has more chances to match, so it must match more. */
const MIN_FOCUS = 0.8;

const NEIGHBOUR_SHARE = 0.5;
/** Beyond this many words an entry matches more by chance, and is marked down. */
const ORDINARY_LENGTH = 80;
/** Added to the number of entries, so that a young store's only topic does not seem commonplace. */
const UNSEEN_ENTRIES = 50;

/** Rare in a young store, but no sign of a shared subject. */
const EVERYDAY_WORDS = new Set(
  tokenize(`add also bug change check code commit create error explain fail file find fix function get go help issue
  keep let like look make need new now one problem put remove review run see set show still test thing try two
  update use want way work write wrong`),
);
const EVERYDAY_SHARE = 0.25;

const CANDIDATES = 100;

export interface Related {
  seq: number;
  /** The turn that follows it. */
  nextSeq: number | undefined;
  /** The same for entries of one conversation. */
  conversation: number;
}

/** The entries that clear the relevance floor, best first. */
export function findRelated(
  database: Database,
  namespace: string,
  query: Query,
  ownSeqs: readonly number[],
): Related[] {
  if (query.terms.length < 2) return [];
  const corpus = corpusOf(database, namespace);
  const { evidence, possible } = weighEvidence(corpus, query.terms);

  applyStanding(database, namespace, corpus, evidence);
  for (const seq of ownSeqs) evidence[corpus.find(seq)] = 0;

  const floor = Math.max(MIN_EVIDENCE, Math.sqrt(MIN_FOCUS * possible));
  for (let document = 0; document < corpus.size; document++) {
    const amount = evidence[document] ?? 0;
    if (amount === 0) continue;
    const discounted =
      amount < floor ? 0 : amount / Math.max(1, corpus.length(document) / ORDINARY_LENGTH) ** 0.25;
    evidence[document] = discounted < floor ? 0 : discounted;
  }
  return best(evidence, CANDIDATES).ranked.map(({ document }) => {
    const next = corpus.next[document] ?? -1;
    const nextSeq = next < 0 ? undefined : corpus.seq(next);
    return { seq: corpus.seq(document), nextSeq, conversation: corpus.conversations[document] ?? 0 };
  });
}

function weighEvidence(
  corpus: Corpus,
  terms: readonly string[],
): { evidence: Float32Array; possible: number } {
  const evidence = new Float32Array(corpus.size);
  // The last term that each document was credited for, so that none counts twice.
  const credited = new Int32Array(corpus.size).fill(-1);
  const population = corpus.size + UNSEEN_ENTRIES;
  let possible = 0;

  for (const [index, term] of terms.entries()) {
    const runs = corpus.runs(term);
    const rarity =
      inverseDocumentFrequency(population, countPostings(runs)) / inverseDocumentFrequency(population, 1);
    const isEveryday = EVERYDAY_WORDS.has(term) || /^\d+$/.test(term);
    const weight = Math.min(1, rarity) * (isEveryday ? EVERYDAY_SHARE : 1);
    possible += weight;

    const credit = (document: number, amount: number) => {
      if (document < 0 || credited[document] === index) return;
      credited[document] = index;
      evidence[document] = (evidence[document] ?? 0) + amount;
    };
    const holders = documentsOf(runs);
    for (let each = 0; each < holders.length; each++) credit(holders[each] ?? -1, weight);
    for (let each = 0; each < holders.length; each++) {
      const document = holders[each] ?? -1;
      credit(corpus.previous[document] ?? -1, weight * NEIGHBOUR_SHARE);
      credit(corpus.next[document] ?? -1, weight * NEIGHBOUR_SHARE);
    }
  }
  return { evidence, possible };
}

function documentsOf(runs: readonly Run[]): Int32Array {
  const documents = new Int32Array(countPostings(runs));
  let count = 0;
  for (const { base, postings } of runs) {
    for (let index = 0; index < postings.length; index++) {
      documents[count++] = base + ((postings[index] ?? 0) >> FREQUENCY_BITS);
    }
  }
  return documents;
}
