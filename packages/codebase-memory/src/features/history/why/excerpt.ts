// Parsing a long file to read one function of it is most of the cost of `why`. The layout shows which lines matter.
import { wordPattern } from "@amk/core/anchors";
import { COMMENT_LINE } from "../../../model/project-text.js";
import type { Version } from "./versions.js";

/** A shorter file is parsed about as soon as an excerpt, and an excerpt that fails is work lost. */
const MIN_LINES = 200;
const CLOSES_BLOCK = /^\s*(\}|end\b)/;
const CONTINUES_HEADER = /^\s*[{)]/;
const LONG_QUOTES = ['"""', "'''", "`"];
const LONG_COMMENTS = [
  ["/*", "*/"],
  ["<!--", "-->"],
  ["\n=begin", "\n=end"],
] as const;
const HEREDOC = /<<[<~-]?["']?([A-Z_]{2,})\b/g;

export const indentOf = (line: string) => line.length - line.trimStart().length;
const isCode = (line: string) => line.trim() !== "" && !COMMENT_LINE.test(line);

/**
 * The version with only the paragraphs that have `name` at this indentation, and the lines that open and close the
 * blocks around them. The other lines are emptied, so that each keeps its number. `undefined` if that saves little.
 */
export function excerptOf(version: Version, name: string, indent: number): Version | undefined {
  const lines = version.text.split("\n");
  if (lines.length < MIN_LINES) return undefined;
  const word = wordPattern(name);
  const kept = new Set<number>();
  for (const [at, line] of lines.entries()) {
    if (!line.includes(name) || indentOf(line) !== indent || line.search(word) < 0 || !isCode(line)) continue;
    // Without the lines around it, code that is commented out or quoted would pass for a symbol.
    if (mayEndInText(["", ...lines.slice(0, at)].join("\n"))) return undefined;
    const [start, end] = paragraphAround(lines, at, indent);
    for (let each = start; each < end; each++) kept.add(each);
    for (const each of blocksAround(lines, at, indent)) kept.add(each);
  }
  if (kept.size === 0 || kept.size > lines.length / 2) return undefined;
  return { ...version, text: lines.map((line, at) => (kept.has(at) ? line : "")).join("\n") };
}

/** Whether a comment or a string seems to be open at the end of some code. A false alarm costs only time. */
function mayEndInText(whole: string): boolean {
  // Prose in a closed docstring or a line of comment may hold any mark.
  const code = whole.replace(/"""[^]*?"""/g, "").replace(/^[ \t]*(#|\/\/) .*/gm, "");
  return (
    LONG_QUOTES.some((quote) => code.split(quote).length % 2 === 0) ||
    LONG_COMMENTS.some(([open, close]) => code.lastIndexOf(open) > code.lastIndexOf(close)) ||
    [...code.matchAll(HEREDOC)].some(
      ({ 0: opening, 1: label = "", index }) => !code.includes(label, index + opening.length),
    )
  );
}

/** A paragraph ends where code that is not indented further follows a blank line, with only comments between. */
function paragraphAround(lines: readonly string[], at: number, indent: number): [start: number, end: number] {
  const text = (position: number) => lines[position] ?? "";
  // A decorator may stand apart from what it decorates.
  const startsOne = (position: number) => {
    if (!isCode(text(position)) || indentOf(text(position)) > indent) return false;
    let isApart = false;
    let above = position - 1;
    for (; above >= 0 && !isCode(text(above)); above--) isApart ||= text(above).trim() === "";
    return isApart && !CLOSES_BLOCK.test(text(position)) && !/^\s*[@[]/.test(text(above));
  };
  let [start, end] = [at, at + 1];
  while (start > 0 && !startsOne(start)) start--;
  while (start > 0 && !isCode(text(start - 1))) start--;
  while (end < lines.length && !startsOne(end)) end++;
  return [start, end];
}

function blocksAround(lines: readonly string[], at: number, indent: number): number[] {
  const found: number[] = [];
  for (let above = at - 1, within = indent; above >= 0 && within > 0; above--) {
    const line = lines[above] ?? "";
    if (indentOf(line) >= within || !isCode(line)) continue;
    within = indentOf(line);
    found.push(above);
    while (above > 0 && (CONTINUES_HEADER.test(lines[above] ?? "") || indentOf(lines[above] ?? "") > within))
      found.push(--above);
    const below = lines.findIndex(
      (each, position) => position > at && indentOf(each) <= within && isCode(each),
    );
    if (CLOSES_BLOCK.test(lines[below] ?? "")) found.push(below);
  }
  return found;
}
