import { inverseDocumentFrequency, tokenize } from "@amk/core/search";
import {
  chooses,
  comparedTerms,
  jobsIn,
  overlap,
  statesFact,
  supersedes,
  updates,
} from "@amk/core/statements";
import { hasExpired, type Entry } from "../entry.js";
import { pace } from "../pace.js";
import type { Database } from "../store/database.js";
import { entriesAt, type Stored } from "../store/rows.js";
import { FREQUENCY_BITS, HAS_QUESTION, IS_FACT, IS_REPLY, IS_RULE } from "../store/search-index/packing.js";
import type { Standing } from "../store/standing.js";
import { corpusOf, countPostings, type Corpus, type RunsOf } from "./corpus.js";
import { termsIn } from "./passage.js";
import type { Query } from "./query.js";
import { byScore, type Ranked } from "./rank.js";
import { WEIGHTS } from "./weights.js";

/** A fact is compared with this many others: those that have most of its rare words. */
const MAX_COMPARED = 16;
/** Only this many of the best facts bring a newer one forward. The number is fixed, so that every page has the same order. */
const MAX_OVERTAKEN = 20;
const MAX_CHANGES = 8;
/** A user's short remark may state a fact too. There are many more of those, so fewer are read, found by rarer words. */
const REMARKS = { maxWords: 30, maxCompared: 6, maxOvertaken: 5, maxPostings: 1_000 };
/** With this share of their words in common, two facts are on one subject, and with the second they are near twins. */
const SAME_SUBJECT = 0.3;
const NEAR_TWIN = 0.6;
const JUST_AHEAD = 1.001;
/** A longer query describes a task, and names a job only in passing. */
const MAX_QUESTION_TERMS = 6;

const isFact = (corpus: Corpus, document: number) =>
  (corpus.traits(document) & (IS_FACT | IS_RULE)) === IS_FACT;
const isRemark = (corpus: Corpus, document: number) =>
  (corpus.traits(document) & (IS_FACT | IS_REPLY | HAS_QUESTION)) === 0 &&
  corpus.length(document) <= REMARKS.maxWords;
const isStatement = ({ entry: { kind, text } }: Stored) => kind === "fact" || statesFact(text);
const byAge = (a: Stored, b: Stored) => Date.parse(a.entry.at) - Date.parse(b.entry.at) || a.seq - b.seq;
const isDoubted = ({ feedback }: Entry) => feedback.misleading + feedback.outdated > feedback.helpful;

/** One search reads the same few facts many times. A corpus lasts only until the next write. */
const kept = new WeakMap<Corpus, { facts: Map<number, Stored>; later: Map<number, Stored[]> }>();

function keptFor(corpus: Corpus) {
  const known = kept.get(corpus) ?? { facts: new Map<number, Stored>(), later: new Map<number, Stored[]>() };
  kept.set(corpus, known);
  return known;
}

async function factsAt(database: Database, corpus: Corpus, documents: readonly number[]): Promise<Stored[]> {
  const { facts } = keptFor(corpus);
  const seqs = documents.map((document) => corpus.seq(document));
  const unread = [...new Set(seqs)].filter((seq) => !facts.has(seq));
  for (const [seq, stored] of await entriesAt(database, unread)) facts.set(seq, stored);
  return seqs.flatMap((seq) => facts.get(seq) ?? []);
}

/** The first `count` facts among `ranked`, and the first `remarks` of the user's remarks. */
function candidatesAmong(
  corpus: Corpus,
  ranked: readonly Ranked[],
  count: number,
  remarks: number,
): number[] {
  return [
    ...ranked.filter(({ document }) => isFact(corpus, document)).slice(0, count),
    ...ranked.filter(({ document }) => isRemark(corpus, document)).slice(0, remarks),
  ].map(({ document }) => document);
}

/** The facts among `documents`, and the remarks that state one. */
async function statementsAt(
  database: Database,
  corpus: Corpus,
  documents: readonly number[],
): Promise<Stored[]> {
  return (await factsAt(database, corpus, documents)).filter(isStatement);
}

type Side = "later" | "earlier";

/** For each of `facts`, those that share the most with it and have not been replaced, from its day on or up to its day. */
async function factsNear(
  database: Database,
  corpus: Corpus,
  facts: readonly Stored[],
  side: Side,
): Promise<Stored[][]> {
  const runsOf = await corpus.lookUp(
    database,
    facts.flatMap(({ entry }) => [...comparedTerms(entry.text)]),
  );
  const nearest = facts.map((fact) => ({ fact, documents: nearestDocuments(corpus, runsOf, fact, side) }));
  await factsAt(
    database,
    corpus,
    nearest.flatMap(({ documents }) => documents),
  );
  const near: Stored[][] = [];
  for (const { fact, documents } of nearest) {
    const isOnSide = (other: Stored) => byAge(other, fact) > 0 === (side === "later");
    const others = await statementsAt(database, corpus, documents);
    near.push(others.filter((other) => other.entry.supersededBy === null && isOnSide(other)));
  }
  return near;
}

/** `factsNear` for the later side, by `seq`. Give it all the facts at once, so that it reads only once. */
async function laterFacts(
  database: Database,
  corpus: Corpus,
  facts: readonly Stored[],
): Promise<Map<number, Stored[]>> {
  const { later } = keptFor(corpus);
  const unknown = facts.filter(({ seq }) => !later.has(seq));
  const near = await factsNear(database, corpus, unknown, "later");
  for (const [index, { seq }] of unknown.entries()) later.set(seq, near[index] ?? []);
  return later;
}

function nearestDocuments(corpus: Corpus, runsOf: RunsOf, fact: Stored, side: Side): number[] {
  const own = corpus.find(fact.seq);
  const direction = side === "later" ? 1 : -1;
  const scores = new Map<number, number>();
  for (const term of comparedTerms(fact.entry.text)) {
    const runs = runsOf(term);
    const count = countPostings(runs);
    const rarity = inverseDocumentFrequency(corpus.size, count);
    const findsRemarks = side === "later" && count <= REMARKS.maxPostings;
    for (const { base, postings } of runs) {
      for (const posting of postings) {
        const document = base + (posting >> FREQUENCY_BITS);
        if (
          (isFact(corpus, document) || (findsRemarks && isRemark(corpus, document))) &&
          document !== own &&
          direction * (corpus.day(document) - corpus.day(own)) >= 0
        )
          scores.set(document, (scores.get(document) ?? 0) + rarity);
      }
    }
  }
  const ranked = [...scores].map(([document, score]) => ({ document, score })).sort(byScore);
  return candidatesAmong(corpus, ranked, MAX_COMPARED, REMARKS.maxCompared);
}

/** The later facts that seem to supersede `fact`, or one of those in turn, oldest first. */
async function changesTo(database: Database, corpus: Corpus, fact: Stored): Promise<Stored[]> {
  const found = [fact];
  for (const earlier of found) {
    for (const later of (await laterFacts(database, corpus, [earlier])).get(earlier.seq) ?? []) {
      if (hasExpired(later.entry)) continue;
      const isNew = found.length <= MAX_CHANGES && !found.some((each) => each.seq === later.seq);
      if (isNew && !isDoubted(later.entry) && supersedes(later.entry.text, earlier.entry.text))
        found.push(later);
    }
  }
  return found.slice(1).sort(byAge);
}

/** `entries`, each with the latest fact that seems to supersede it, if there is one. */
export async function withNewer<Found extends Stored>(
  database: Database,
  namespace: string,
  entries: readonly Found[],
): Promise<Found[]> {
  const stating = entries.filter(({ entry }) => entry.kind === "fact" || entry.kind === "prompt");
  if (stating.length === 0) return [...entries];
  const corpus = await corpusOf(database, namespace);
  const facts = stating.filter(
    (stored) =>
      stored.entry.kind === "fact" || (isRemark(corpus, corpus.find(stored.seq)) && isStatement(stored)),
  );
  await laterFacts(database, corpus, facts);
  const marked: Found[] = [];
  for (const stored of entries)
    marked.push(
      facts.includes(stored) ? markNewer(stored, await changesTo(database, corpus, stored)) : stored,
    );
  return marked;
}

function markNewer<Found extends Stored>(stored: Found, later: readonly Stored[]): Found {
  const { text } = stored.entry;
  const changes = later.map(({ entry }) => entry);
  const newer = changes.findLast((entry) => supersedes(entry.text, text));
  const latest = changes.at(-1);
  // After a change and a change back, the first fact holds again. Its value is usually its last word.
  const holdsAgain =
    latest && latest !== newer && tokenize(latest.text).includes(tokenize(text).at(-1) ?? "");
  if (!newer || holdsAgain) return stored;
  return { ...stored, entry: { ...stored.entry, newer: { id: newer.id, at: newer.at } } };
}

/**
 * Raises a newer fact just above an older one that is among `ranked`, even if it has no word of the query. Returns
 * the documents that it raised.
 */
export async function putNewerFirst(
  database: Database,
  corpus: Corpus,
  query: Query,
  ranked: readonly Ranked[],
  scores: Float32Array,
): Promise<number[]> {
  const best = candidatesAmong(corpus, ranked, MAX_OVERTAKEN, REMARKS.maxOvertaken);
  const facts = (await statementsAt(database, corpus, best)).sort(byAge);
  await laterFacts(database, corpus, facts);
  const raised: number[] = [];
  function raise(newer: Stored, older: Stored): void {
    const [document, score] = [corpus.find(newer.seq), (scores[corpus.find(older.seq)] ?? 0) * JUST_AHEAD];
    if (score <= (scores[document] ?? 0)) return;
    scores[document] = score;
    raised.push(document);
  }

  for (const [index, fact] of facts.entries()) {
    for (const later of facts.slice(index + 1)) if (answersAsWell(later, fact, query)) raise(later, fact);
    await pace();
    const changes = await changesTo(database, corpus, fact);
    for (const [step, change] of changes.entries()) raise(change, changes[step - 1] ?? fact);
  }
  return raised;
}

/** Two facts on one subject may differ in a way that amk cannot read. If the query does not tell them apart, age does. */
function answersAsWell({ entry: later }: Stored, { entry: earlier }: Stored, query: Query): boolean {
  if (isDoubted(later) || earlier.feedback.helpful > later.feedback.helpful) return false;
  if (later.at.slice(0, 10) === earlier.at.slice(0, 10) || earlier.kind !== "fact") return false;
  const matched = termsIn(earlier.text, query);
  const shared = termsIn(later.text, { ...query, terms: matched }).length;
  if (shared === 0) return false;
  if (shared === matched.length && later.kind === "fact" && overlap(later.text, earlier.text) >= SAME_SUBJECT)
    return true;
  return shared >= matched.length / 2 && updates(later.text, earlier.text);
}

/** "We use npm" answers "which package manager?". Scores each such statement as if it had named the job. */
export async function scoreChoices(
  database: Database,
  corpus: Corpus,
  query: Query,
  scores: Float32Array,
): Promise<void> {
  if (query.terms.length > MAX_QUESTION_TERMS) return;
  for (const { terms, products } of jobsIn(query.terms)) {
    const names = products.map((name) => tokenize(name)[0] ?? "");
    const runsOf = await corpus.lookUp(database, [...names, ...terms]);
    const naming = new Set<number>();
    for (const { base, postings } of names.flatMap((name) => runsOf(name)))
      for (const posting of postings) naming.add(base + (posting >> FREQUENCY_BITS));
    const newest = [...naming].map((document) => ({ document, score: corpus.day(document) })).sort(byScore);
    const candidates = candidatesAmong(corpus, newest, MAX_COMPARED, MAX_COMPARED);
    const choices = (await statementsAt(database, corpus, candidates)).filter(
      ({ entry }) => entry.supersededBy === null && chooses(entry.text, products),
    );
    for (const term of terms) {
      // Few entries have the whole of a name such as "package manager", however common its words are.
      const others = terms.length > 1 ? 0 : countPostings(runsOf(term));
      const rarity = WEIGHTS.fact * inverseDocumentFrequency(corpus.size, choices.length + others);
      for (const { seq, entry } of choices) {
        const document = corpus.find(seq);
        if (!tokenize(entry.text).includes(term)) scores[document] = (scores[document] ?? 0) + rarity;
      }
    }
  }
}

/** Takes the expired facts out of `scores`, and returns how many of them had matched. */
export function dropExpired({ expired }: Standing, corpus: Corpus, scores: Float32Array): number {
  const matched = expired.map((seq) => corpus.find(seq)).filter((document) => scores[document]);
  for (const document of matched) scores[document] = 0;
  return matched.length;
}

/** The earlier fact that `fact` seems to supersede, or failing that one which says nearly the same. */
export async function similarFact(
  database: Database,
  namespace: string,
  fact: Stored,
): Promise<(Entry & { differs: boolean }) | undefined> {
  const { text } = fact.entry;
  const [near = []] = await factsNear(database, await corpusOf(database, namespace), [fact], "earlier");
  const earlier = near.map(({ entry }) => entry).filter((entry) => !hasExpired(entry));
  const differing = earlier.find((entry) => supersedes(text, entry.text));
  const found = differing ?? earlier.find((entry) => overlap(text, entry.text) >= NEAR_TWIN);
  return found && { ...found, differs: differing !== undefined };
}
