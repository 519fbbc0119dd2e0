// Runs of words that a query and the code share, such as an error message or a pasted line. The index has no order of
// words, so the likeliest passages are read from their files.
import { queryTerms } from "@amk/core/search";
import { groupBy } from "../../model/lists.js";
import type { Query } from "./query.js";

export interface Phrased {
  /** Near 1 if it alone has all of the query's phrases. */
  share: number;
  /** The positions of the lines that have them. */
  offsets: number[];
}

const SHORT_QUERY_WORDS = 8;
const MAX_MESSAGES = 4;
const MESSAGE = /(?:error|exception|warning|panic|fatal)\w*\]?: (.{12,200})|["“`]([^"”`\n]{12,200})["”`]/gi;

const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/[\w\u00c0-\u1fff\u3040-\ud7ff]+/g) ?? [];

/** The terms of each error message and quotation. Among a long query's other words, their own passage may rank low. */
export function messagesIn({ title, body, focus }: Query): string[][] {
  if (focus === 1) return [];
  const messages = [...`${title}\n${body}`.matchAll(MESSAGE)].map(([, said, quoted]) => said ?? quoted ?? "");
  const sentences = new Set(messages.filter((text) => /\w \w+ \w/.test(text)));
  return [...sentences].slice(0, MAX_MESSAGES).map(queryTerms);
}

/** The passages that have some of the query's phrases. A phrase counts for less the more of them have it. */
export function findPhrases<Passage>(
  { title, body }: Query,
  passages: Iterable<Passage>,
  linesOf: (passage: Passage) => readonly string[],
): Map<Passage, Phrased> {
  const lines = `${title}\n${body}`.split("\n").map(wordsOf);
  const count = lines.flat().length;
  const length = count > SHORT_QUERY_WORDS ? 4 : 3;
  const isTelling = (run: string[]) => run.filter((word) => word.length > 2).length >= length - 1;
  const phrases = new Set(
    lines.flatMap((words) =>
      runsOf(words, length)
        .filter(isTelling)
        .map((run) => run.join(" ")),
    ),
  );
  if (phrases.size === 0) return new Map();

  const firstWords = new Set([...phrases].map((phrase) => phrase.slice(0, phrase.indexOf(" "))));
  const hits: { passage: Passage; phrase: string; offset: number }[] = [];
  for (const passage of passages) {
    // A message may be wrapped, so a phrase may go on in the next line.
    const byLine = linesOf(passage).map(wordsOf);
    for (const [offset, own] of byLine.entries()) {
      const words = own.concat(byLine[offset + 1] ?? []);
      own.forEach((word, at) => {
        const phrase = firstWords.has(word) ? words.slice(at, at + length).join(" ") : "";
        if (phrases.has(phrase)) hits.push({ passage, phrase, offset });
      });
    }
  }

  const found = new Map<Passage, Phrased>();
  for (const same of groupBy(hits, ({ phrase }) => phrase).values()) {
    const holders = groupBy(same, ({ passage }) => passage);
    for (const [passage, own] of holders) {
      const { share = 0, offsets = [] } = found.get(passage) ?? {};
      found.set(passage, {
        share: Math.sqrt(share ** 2 + 1 / holders.size / phrases.size),
        offsets: [...offsets, ...own.map(({ offset }) => offset)],
      });
    }
  }
  return found;
}

function runsOf(words: readonly string[], length: number): string[][] {
  return words.slice(length - 1).map((_, at) => words.slice(at, at + length));
}
