// Where a test may name a route: in a URL, in the name that the route is looked up by, or in a helper that is named after it.
import { memoize } from "../../model/memoize.js";
import type { Model } from "../../model/model.js";
import { textFile } from "../../model/text/text-file.js";

const BEFORE_IN_URL = String.raw`["'\x60](?:[^"'\x60\s.@]*|https?:\S*)/`;
const BEFORE_IN_NAME = String.raw`\b(?:reverse\w*|url_\w*for|route|action)\(\s*["']`;
const AFTER_IN_HELPER = String.raw`_(?:path|url)\b`;
const ANY_ROUTE = new RegExp(`${BEFORE_IN_URL}|${BEFORE_IN_NAME}|${AFTER_IN_HELPER}`, "gi");
const ROOT = /["'`]\/["'`?]|\broot_(path|url)\b/gi;

/** The word by which a route is sought. It is empty for a route that has none. */
export function wordOf(route: string): string {
  const fixed = route.split("/").filter((segment) => /^[\p{L}_][\p{L}\d_.-]*$/u.test(segment));
  // The helpers that make a URL from a route's name use the singular too.
  return fixed.at(-1)?.replace(/(?<=...)(ie)?s$/, "") ?? "";
}

/** The lines of a file that name a route with this word, in order. */
export function linesNaming(model: Model, path: string, word: string): number[] {
  const start = word.split(/[.-]/, 1)[0]?.toLowerCase() ?? "";
  return passagesIn(model, path).flatMap(({ offset, text, lowerCase }) =>
    lowerCase.includes(start)
      ? [...text.matchAll(patternFor(model, word))].map(({ index }) =>
          textFile(model, path).lineAt(offset + index),
        )
      : [],
  );
}

const patternFor = memoize((_, written: string) => {
  if (written === "") return ROOT;
  const word = written.replace(/[.-]/g, "[._-]?");
  const inUrl = String.raw`(?<!\b(?:from|import|require)\b.{0,20})${BEFORE_IN_URL}${word}`;
  // A route has a name of its own, which need only share a word with its path.
  const inName = String.raw`${BEFORE_IN_NAME}[\w.:-]*${word}`;
  return new RegExp(String.raw`${inUrl}|${inName}|${word}\w*${AFTER_IN_HELPER}`, "gi");
});

/** The runs of lines that may name any route. They are few, so each of hundreds of words is sought only in them. */
const passagesIn = memoize((model, path: string) => {
  const { text } = textFile(model, path);
  const spans: { start: number; end: number }[] = [];
  for (const { 0: found, index } of text.matchAll(ANY_ROUTE)) {
    const last = spans.at(-1);
    if (last && index + found.length <= last.end) continue;
    const end = text.indexOf("\n", index + found.length) + 1 || text.length;
    if (last && index < last.end) last.end = end;
    else spans.push({ start: text.lastIndexOf("\n", index) + 1, end });
  }
  return spans.map(({ start, end }) => {
    const passage = text.slice(start, end);
    return { offset: start, text: passage, lowerCase: passage.toLowerCase() };
  });
});
