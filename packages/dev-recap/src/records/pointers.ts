import type { Pointer } from "@amk/core";
import { clip, oneLine } from "@amk/core/output";
import { isTellingOverlap, queryTerms, tokenizerFor } from "@amk/core/search";
import type { Context } from "../context.js";
import { readRecaps } from "./shelf.js";

const MAX_RECAPS = 2;
const TITLE_LENGTH = 100;

/** The recorded recaps that have most of a search's words, and of those the newest. */
export async function recapPointers(context: Context, words: string): Promise<Pointer[]> {
  const terms = queryTerms(words);
  const tokenize = tokenizerFor(words);
  const matches = (await readRecaps(context)).map((recap) => {
    const { title, summary, assumptions, verified, files } = recap;
    const changed = files.items.flatMap(({ path, symbols }) => [
      path,
      ...symbols.map((each) => each.qualifiedName),
    ]);
    const own = new Set(tokenize([title, summary, ...assumptions, ...verified, ...changed].join("\n")));
    return { recap, matched: terms.filter((term) => own.has(term)).length };
  });
  return matches
    .filter(({ matched }) => isTellingOverlap(matched, terms.length))
    .sort((a, b) => b.matched - a.matched)
    .slice(0, MAX_RECAPS)
    .map(({ recap: { id, at, title } }) => ({
      kind: "recap",
      id,
      text: `recap of ${at.slice(0, 10)} ${JSON.stringify(clip(oneLine(title), TITLE_LENGTH))}`,
      command: `amk recap show ${id}`,
    }));
}
