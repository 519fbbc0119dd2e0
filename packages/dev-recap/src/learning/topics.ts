// A topic's schedule is never stored: it is worked out again from its results.
import { createEmptyCard, fsrs, Rating, type Card } from "ts-fsrs";
import * as v from "valibot";
import { RESULTS } from "../choices.js";
import type { Learning } from "../store/learning.js";

const quizSchema = v.object({
  topic: v.string(),
  result: v.picklist(RESULTS),
  at: v.pipe(v.string(), v.isoTimestamp()),
  /** Orders the results of one millisecond. */
  attempt: v.number(),
  /** The stamp of each anchor, as its code was then. */
  stamps: v.record(v.string(), v.string()),
});
export type Quiz = v.InferOutput<typeof quizSchema>;

export interface History {
  /** Oldest first. */
  quizzes: Quiz[];
  latest: Quiz;
  ids: string[];
}

/** Case and spacing do not make another topic. */
export const keyOf = (topic: string): string =>
  topic.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();

export function readHistories(learning: Learning): Map<string, History> {
  const stored = learning
    .read("quizzes", quizSchema)
    .sort((a, b) => Date.parse(a.record.at) - Date.parse(b.record.at) || a.record.attempt - b.record.attempt);
  const histories = new Map<string, History>();
  for (const { id, record } of stored) {
    const { quizzes = [], ids = [] } = histories.get(keyOf(record.topic)) ?? {};
    histories.set(keyOf(record.topic), { quizzes: [...quizzes, record], ids: [...ids, id], latest: record });
  }
  return histories;
}

const GRADES = { confused: Rating.Again, partial: Rating.Hard, understood: Rating.Good } as const;
// Nobody is asked again within minutes, and the same results must always give the same day.
const scheduler = fsrs({ enable_short_term: false, enable_fuzz: false });

/** When a topic is next due, and the chance that it is still remembered at `now`. */
export function schedule(quizzes: readonly Quiz[], now: number): { dueAt: string; recall: number } {
  let card: Card = createEmptyCard(new Date(now));
  for (const { at, result } of quizzes) card = scheduler.next(card, new Date(at), GRADES[result]).card;
  const recall = scheduler.get_retrievability(
    card,
    new Date(Math.max(now, card.last_review?.getTime() ?? now)),
    false,
  );
  return { dueAt: card.due.toISOString(), recall: Math.round(recall * 100) / 100 };
}
