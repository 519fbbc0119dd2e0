import { inverseDocumentFrequency, tokenize } from "@amk/core/search";
import type { Database } from "@amk/core/sqlite";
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
import { expiredSeqs } from "../store/expiries.js";
import { entryAt, type Stored } from "../store/rows.js";
import { FREQUENCY_BITS, HAS_QUESTION, IS_FACT, IS_REPLY, IS_RULE } from "../store/search-index/packing.js";
import { corpusOf, countPostings, type Corpus } from "./corpus.js";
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
const read = new WeakMap<Corpus, Map<number, Stored | undefined>>();

function factAt(database: Database, corpus: Corpus, document: number): Stored | undefined {
  const known = read.get(corpus) ?? new Map<number, Stored | undefined>();
  read.set(corpus, known);
  if (!known.has(document)) known.set(document, entryAt(database, corpus.seq(document)));
  return known.get(document);
}

/** The first `count` facts among `ranked`, and the first `remarks` of the user's remarks if they state one. */
function statementsAmong(
  database: Database,
  corpus: Corpus,
  ranked: readonly Ranked[],
  count: number,
  remarks: number,
): Stored[] {
  return [
    ...ranked.filter(({ document }) => isFact(corpus, document)).slice(0, count),
    ...ranked.filter(({ document }) => isRemark(corpus, document)).slice(0, remarks),
  ]
    .flatMap(({ document }) => factAt(database, corpus, document) ?? [])
    .filter(isStatement);
}

/** The current facts that share the most with `fact`, from its day on or up to its day. */
function factsNear(database: Database, corpus: Corpus, fact: Stored, side: "later" | "earlier"): Stored[] {
  const own = corpus.find(fact.seq);
  const direction = side === "later" ? 1 : -1;
  const scores = new Map<number, number>();
  for (const term of comparedTerms(fact.entry.text)) {
    const runs = corpus.runs(term);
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
  return statementsAmong(database, corpus, ranked, MAX_COMPARED, REMARKS.maxCompared)
    .filter((other) => other.entry.supersededBy === null && !hasExpired(other.entry))
    .filter((other) => byAge(other, fact) > 0 === (side === "later"));
}

/** The later facts that seem to supersede `fact`, or one of those in turn, oldest first. */
function changesTo(database: Database, corpus: Corpus, fact: Stored): Stored[] {
  const found = [fact];
  for (const earlier of found) {
    for (const later of factsNear(database, corpus, earlier, "later")) {
      const isNew = found.length <= MAX_CHANGES && !found.some((each) => each.seq === later.seq);
      if (isNew && !isDoubted(later.entry) && supersedes(later.entry.text, earlier.entry.text))
        found.push(later);
    }
  }
  return found.slice(1).sort(byAge);
}

/** `stored`, and on its entry the latest fact that seems to supersede it, if there is one. */
export function withNewer<Found extends Stored>(database: Database, namespace: string, stored: Found): Found {
  const { kind, text } = stored.entry;
  if (kind !== "fact" && kind !== "prompt") return stored;
  const corpus = corpusOf(database, namespace);
  if (kind === "prompt" && !(isRemark(corpus, corpus.find(stored.seq)) && isStatement(stored))) return stored;
  const changes = changesTo(database, corpus, stored).map(({ entry }) => entry);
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
export function putNewerFirst(
  database: Database,
  corpus: Corpus,
  query: Query,
  ranked: readonly Ranked[],
  scores: Float32Array,
): number[] {
  const facts = statementsAmong(database, corpus, ranked, MAX_OVERTAKEN, REMARKS.maxOvertaken).sort(byAge);
  const raised: number[] = [];
  function raise(newer: Stored, older: Stored): void {
    const [document, score] = [corpus.find(newer.seq), (scores[corpus.find(older.seq)] ?? 0) * JUST_AHEAD];
    if (score <= (scores[document] ?? 0)) return;
    scores[document] = score;
    raised.push(document);
  }

  for (const [index, fact] of facts.entries()) {
    for (const later of facts.slice(index + 1)) if (answersAsWell(later, fact, query)) raise(later, fact);
    const changes = changesTo(database, corpus, fact);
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
export function scoreChoices(database: Database, corpus: Corpus, query: Query, scores: Float32Array): void {
  if (query.terms.length > MAX_QUESTION_TERMS) return;
  for (const { terms, products } of jobsIn(query.terms)) {
    const naming = new Set<number>();
    for (const { base, postings } of products.flatMap((name) => corpus.runs(tokenize(name)[0] ?? "")))
      for (const posting of postings) naming.add(base + (posting >> FREQUENCY_BITS));
    const newest = [...naming].map((document) => ({ document, score: corpus.day(document) })).sort(byScore);
    const choices = statementsAmong(database, corpus, newest, MAX_COMPARED, MAX_COMPARED).filter(
      ({ entry }) => entry.supersededBy === null && chooses(entry.text, products),
    );
    for (const term of terms) {
      // Few entries have the whole of a name such as "package manager", however common its words are.
      const others = terms.length > 1 ? 0 : countPostings(corpus.runs(term));
      const rarity = WEIGHTS.fact * inverseDocumentFrequency(corpus.size, choices.length + others);
      for (const { seq, entry } of choices) {
        const document = corpus.find(seq);
        if (!tokenize(entry.text).includes(term)) scores[document] = (scores[document] ?? 0) + rarity;
      }
    }
  }
}

/** Takes the expired facts out of `scores`, and returns how many of them had matched. */
export function dropExpired(database: Database, corpus: Corpus, scores: Float32Array): number {
  const matched = expiredSeqs(database)
    .map((seq) => corpus.find(seq))
    .filter((document) => scores[document]);
  for (const document of matched) scores[document] = 0;
  return matched.length;
}

/** The earlier fact that `fact` seems to supersede, or failing that one which says nearly the same. */
export function similarFact(
  database: Database,
  namespace: string,
  fact: Stored,
): (Entry & { differs: boolean }) | undefined {
  const { text } = fact.entry;
  const earlier = factsNear(database, corpusOf(database, namespace), fact, "earlier").map(
    ({ entry }) => entry,
  );
  const differing = earlier.find((entry) => supersedes(text, entry.text));
  const found = differing ?? earlier.find((entry) => overlap(text, entry.text) >= NEAR_TWIN);
  return found && { ...found, differs: differing !== undefined };
}
