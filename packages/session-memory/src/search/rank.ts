import { ENDS_IN_QUESTION, IN_FIRST_PERSON, IS_FACT, MENTIONS_TIME } from "../store/search-index/packing.js";
import type { Corpus } from "./corpus.js";
import { Matches, type Sought } from "./match.js";
import { periodIn, type Period } from "./periods.js";
import type { Query } from "./query.js";
import { WEIGHTS } from "./weights.js";

export interface Ranked {
  document: number;
  score: number;
}

/** Adds to each document's lexical score what its meaning is worth, and marks those that it makes an answer. */
export type Nearness = (corpus: Corpus, scores: Float32Array) => Uint8Array;
export const NEAR_ITSELF = 1;
export const NEAR_BY_CONTEXT = 2;

/** Each document's score for `query`. Zero means that it is no answer at all. */
export function scoreDocuments(
  corpus: Corpus,
  query: Query,
  sought: readonly Sought[],
  nearness?: Nearness,
): { scores: Float32Array; near: Uint8Array | undefined } {
  const { documents: scores, conversations, direct, named } = new Matches(corpus, sought);
  const near = nearness?.(corpus, scores);
  const period = periodIn(query.text, corpus.day(corpus.size - 1));

  const { previous, conversations: conversationOf } = corpus.threads;
  for (let document = 0; document < corpus.size; document++) {
    const isNamed = named[document] === 1;
    const timely = period ? timeliness(corpus.day(document), period) : 0;
    const before = previous[document] ?? -1;
    const isMatch =
      direct[document] === 1 ||
      isNamed ||
      (near !== undefined && near[document] !== 0) ||
      timely === WEIGHTS.inPeriod ||
      (before >= 0 && direct[before] === 1 && corpus.answers(document));
    // Merely standing near a match lifts an entry, but does not make it one.
    if (!isMatch) {
      scores[document] = 0;
      continue;
    }

    const traits = corpus.traits(document);
    const context = WEIGHTS.conversation * (conversations[conversationOf[document] ?? 0] ?? 0);
    let score = (scores[document] ?? 0) + context + timely + LEAST_SCORE;
    if (isNamed) score *= WEIGHTS.namedSpeaker;
    if (isNamed && traits & IN_FIRST_PERSON) score *= WEIGHTS.namedSpeakerOnThemselves;
    if (query.asksWhen && traits & MENTIONS_TIME) score *= WEIGHTS.datedAnswer;
    if (traits & ENDS_IN_QUESTION) score *= WEIGHTS.question;
    if (traits & IS_FACT) score *= WEIGHTS.fact;
    scores[document] = score;
  }
  return { scores, near };
}

/** For an entry that matches by its speaker alone. */
const LEAST_SCORE = 0.001;

function timeliness(day: number, { start, end }: Period): number {
  if (day < start || day >= end + WEIGHTS.afterPeriodDays) return 0;
  return day < end ? WEIGHTS.inPeriod : WEIGHTS.afterPeriod;
}

/** The `count` highest scores, best first and newest first among equals, and how many are above zero. */
export function best(scores: Float32Array, count: number): { ranked: Ranked[]; total: number } {
  const ranked: Ranked[] = [];
  let total = 0;
  let threshold = 0;
  const trim = () => {
    ranked.sort(byScore).splice(count);
    threshold = ranked.at(-1)?.score ?? 0;
  };

  for (let document = scores.length - 1; document >= 0; document--) {
    const score = scores[document] ?? 0;
    if (score > 0) total++;
    if (score > threshold && ranked.push({ document, score }) >= 2 * count) trim();
  }
  trim();
  return { ranked, total };
}

/** How many of the best are reordered for variety. Fixed, so that every page comes from the same order. */
export const VARIED_RESULTS = 100;

/** Marks down further entries of a conversation that is already among the results. */
export function varied(corpus: Corpus, query: Query, ranked: readonly Ranked[]): Ranked[] {
  const breadth = Math.min(1, query.terms.length / WEIGHTS.broadQueryTerms) ** 2;
  const repeatShare = 1 - WEIGHTS.repeatedConversation * breadth;
  const seen = new Set<number | undefined>();

  return ranked
    .map(({ document, score }, place) => {
      const conversation = corpus.threads.conversations[document];
      const isRepeat = seen.has(conversation) || place >= VARIED_RESULTS;
      seen.add(conversation);
      return { document, score: isRepeat ? score * repeatShare : score };
    })
    .sort(byScore);
}

export function byScore(a: Ranked, b: Ranked): number {
  return b.score - a.score || b.document - a.document;
}
