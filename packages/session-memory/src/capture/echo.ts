import { queryTerms, tokenize } from "@amk/core/search";

/** This many words in a row, shared with a memory, are taken as quoted from it. */
export const RUN_LENGTH = 4;

/** How an agent introduces what it has recalled. */
const FRAMING = new Set(
  tokenize(`a an the as i we you it is was that this from in of on to and so here what my our per based according
  yes ok earlier before previous previously last past time prior conversation session chat memory note record
  recall remember mention say discuss decide find amk`),
);

/** The words of a reply to look for among the memories that it may be repeating. */
export function echoTerms(reply: string): string[] {
  return queryTerms(reply).filter((term) => !FRAMING.has(term));
}

/**
 * Whether `reply` only repeats `memories`. Storing it would make a memory look better attested each time it is
 * recalled. One new word, such as a changed number, is enough to keep it.
 */
export function isEcho(reply: string, memories: readonly string[]): boolean {
  const words = tokenize(reply);
  const quoted = quotedWords(words, memories);
  return quoted.includes(1) && words.every((word, index) => quoted[index] === 1 || FRAMING.has(word));
}

/** For each of a reply's `words`, 1 if it is quoted from one of `memories`, and otherwise 0. */
export function quotedWords(words: readonly string[], memories: readonly string[]): Uint8Array {
  const known = new Set(memories.flatMap((memory) => runsOf(tokenize(memory))));
  const quoted = new Uint8Array(words.length);
  for (const [start, run] of runsOf(words).entries()) {
    if (known.has(run)) quoted.fill(1, start, start + RUN_LENGTH);
  }
  return quoted;
}

function runsOf(words: readonly string[]): string[] {
  return words.slice(RUN_LENGTH - 1).map((_, start) => words.slice(start, start + RUN_LENGTH).join(" "));
}
