import { clip, oneLine } from "@amk/core/output";
import { compoundTerms } from "@amk/core/search";
import type { Query } from "./query.js";

type Sought = Pick<Query, "terms" | "tokenize">;

export function sentencesOf(text: string): string[] {
  return text
    .split(/(?<=[.!?])\s+|(?<=[。！？])|\n/)
    .map(oneLine)
    .filter(Boolean);
}

/** The stretch of `text`, at most `length` long, that has the most of the query's terms. It starts where a sentence does. */
export function bestPassage(text: string, query: Sought, length: number): string {
  const whole = oneLine(text);
  if (whole.length <= length) return whole;

  // Text with no full stops, such as a log, is taken a few words at a time.
  const piece = new RegExp(`.{1,${length >> 1}}(?: |$)|.{1,${length >> 1}}`, "gu");
  const pieces = sentencesOf(text).flatMap((sentence) => sentence.match(piece)?.map(oneLine) ?? []);
  const matches = pieces.map((words) => termsIn(words, query));

  let chosen = { start: 0, count: 0 };
  for (const [start, own] of matches.entries()) {
    if (own.length === 0) continue;
    const found = new Set<string>();
    for (let end = start, used = 0; end < pieces.length; end++) {
      used += (pieces[end]?.length ?? 0) + 1;
      if (used > length) break;
      for (const term of matches[end] ?? []) found.add(term);
    }
    if (found.size > chosen.count) chosen = { start, count: found.size };
  }
  return clip((chosen.start > 0 ? "…" : "") + pieces.slice(chosen.start).join(" "), length);
}

export function termsIn(text: string, { terms, tokenize }: Sought): string[] {
  const words = [...tokenize(text), ...compoundTerms(text)];
  return terms.filter((term) =>
    words.some((word) => (term.length < 4 ? word === term : word.startsWith(term))),
  );
}
