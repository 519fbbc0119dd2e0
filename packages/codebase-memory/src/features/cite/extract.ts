// Finds what a text cites. A later step decides whether each candidate really is a path or a name.

import { fencedLines } from "@amk/core/text";

export interface Citation {
  /** As it is written. */
  text: string;
  /** The line of the document. */
  at: number;
  path?: string;
  /** In a notebook: the cell within which the lines are counted. */
  cell?: number;
  line?: number;
  endLine?: number;
  symbol?: string;
  /** How it stands out from prose: in backticks, as a link's target, or not at all. */
  mark: "code" | "link" | "none";
  /** The symbol is only written beside the place, as in "`parse` at a.ts:3", and is not part of it. */
  isBeside?: boolean;
}

interface Found extends Citation {
  start: number;
  end: number;
}

const NAME = String.raw`#?[\p{L}_$][\p{L}\p{M}\p{N}_$]*[?!]?`;
const QUALIFIED_NAME = String.raw`${NAME}(?:(?:\.|::|#|->)${NAME})*`;
const SYMBOL = new RegExp(String.raw`^(?:new )?(${QUALIFIED_NAME})(\(.*\))?$`, "u");
/** A namespace before a class, as in PHP. Unlike a folder on Windows, it is not followed by a file's name. */
const NAMESPACE = /^\\?(?:\p{Lu}\w*\\)+(?=\p{Lu}\w*(?:$|::|->|\())/u;
/** What may follow a path: `:3`, `:3:7`, `:3-9`, `#L3-L9`, `#name` or `::name`. */
const SUFFIX = new RegExp(
  String.raw`(?:(?::L?|#L)(\d+)(?::\d+|C\d+)?(?:[-–]L?(\d+)(?:C\d+)?)?(?:, ?\d+)*|(?:#|::)(${QUALIFIED_NAME})(?:\(\))?)$`,
  "u",
);

const TOKEN =
  /(?<ticks>`{1,20})(?<code>[^`]+)\k<ticks>|\]\((?:<(?<wide>[^>]+)>|(?<link>(?:[^\s()]|\([^\s()]*\))+))[^()]*\)|(?<word>[^\s`\]]+(?:(?<=\.ipynb:cell) \d[^\s`\]]*)?(?:\](?![(\s])[^\s`\]]*)*)/g;
const LINE_IN_WORDS = /^,? \(?(?:at |on )?lines? (\d+)(?:[-–](\d+))?/;
/** What may stand between a symbol and its place. */
const SYMBOL_THEN_PLACE =
  /^[\s*_,:(|[—–-]*((is|are|function|method|class|defined|declared|found|lives|in|at)\s+)*[[(*_]{0,20}$/;
const PLACE_THEN_SYMBOL = /^[*_]*(?![*_])\s*(?:[(:—–-]\s*)?[*_]*$/;

const MAX_TOKEN_LENGTH = 500;
const MAX_LINE_LENGTH = 20_000;

export function extractCitations(document: string): Citation[] {
  const citations: Citation[] = [];
  const lines = document.split(/\r\n?|\n/);
  const fenced = fencedLines(lines);
  for (const [index, whole] of lines.entries()) {
    for (let from = 0; from < whole.length; from += MAX_LINE_LENGTH) {
      const line = whole.slice(from, from + MAX_LINE_LENGTH);
      const found = citationsOn(line, index + 1);
      // A block of code is an example or a proposal, but a place in it is still a claim.
      citations.push(
        ...(fenced[index] ? found.filter((each) => each.line !== undefined) : joinNeighbours(found, line)),
      );
    }
  }
  return citations;
}

function citationsOn(line: string, at: number): Found[] {
  const found: Found[] = [];
  for (const { 0: token, index, groups = {} } of line.matchAll(TOKEN)) {
    if (token.length > MAX_TOKEN_LENGTH) continue;
    const target = groups.wide ?? groups.link;
    const mark = groups.code !== undefined ? "code" : target !== undefined ? "link" : "none";
    const text = groups.code?.trim() ?? (target === undefined ? bare(token) : decoded(target));
    const parts = readToken(text, mark);
    if (!parts) continue;

    const start = mark === "none" ? index + token.indexOf(text) : index;
    const end = mark === "none" ? start + text.length : index + token.length;
    const [, first, last] = (parts.line === undefined && LINE_IN_WORDS.exec(line.slice(end))) || [];
    const lines =
      first && parts.path ? { line: Number(first), endLine: last ? Number(last) : undefined } : {};
    // A link's words usually repeat its target, and the target is more exact.
    const label = found.at(-1);
    if (mark === "link" && label?.end === index && label.path && parts.path?.endsWith(label.path)) {
      found.pop();
      const place = { line: parts.line ?? label.line, endLine: parts.endLine ?? label.endLine };
      found.push({ text, at, mark, ...parts, ...place, start: label.start, end });
    } else found.push({ text, at, mark, ...parts, ...lines, start, end });
  }
  return found;
}

function readToken(text: string, mark: Citation["mark"]): Omit<Citation, "text" | "at" | "mark"> | undefined {
  // An address, a pattern, a placeholder, a flag or a variable.
  if (/^[a-z][\w+.-]*:\/\/|^(www\.|mailto:)|^[-~@$#!]/i.test(text)) return undefined;
  if (mark === "code" && NAMESPACE.test(text)) return readToken(text.replace(NAMESPACE, ""), mark);
  const [, notebook, cell, lines = ":1"] = /^(.+\.ipynb):cell (\d+)(:.+)?$/.exec(text) ?? [];
  const inCell = notebook && readToken(notebook + lines, mark);
  if (inCell) return { ...inCell, cell: Number(cell) };
  const [suffix = "", line, endLine, symbol] = SUFFIX.exec(text) ?? [];
  const written = text.slice(0, text.length - suffix.length).replaceAll("\\", "/");
  const path = mark === "link" ? written.replace(/[#?].*/, "") : written;

  const asName = mark === "code" && line === undefined ? SYMBOL.exec(text) : null;
  const name = asName?.[1]?.replace(/::|->|(?<!^|\.)#/g, ".");
  const isPath =
    !/[*?<>{}|"=,;]|\.\.\.|…|.{2}:/.test(path) &&
    (/[/.]/.test(path) || line !== undefined || mark === "link");
  if (!isPath || asName?.[2] || path === "") return name === undefined ? undefined : { symbol: name };
  const place =
    line === undefined ? {} : { line: Number(line), endLine: endLine ? Number(endLine) : undefined };
  return { path, ...place, symbol: mark === "link" ? undefined : symbol?.replaceAll("::", ".") };
}

/** A word without the punctuation of the sentence around it. */
function bare(word: string): string {
  return word.replace(/^[[("'“‘*<|]+/, "").replace(/(\(\))?[.,;:!?)\]"'”’*>|]*$/, "");
}

function decoded(target: string): string {
  try {
    return decodeURI(target);
  } catch {
    return target;
  }
}

/** "`parse` in a.ts:3" and "a.ts:3 (`parse`)" each claim that the one is at the other. */
function joinNeighbours(found: readonly Found[], line: string): Citation[] {
  const joined: Citation[] = [];
  for (let position = 0; position < found.length; position++) {
    const [first, second] = [found[position], found[position + 1]];
    if (!first) continue;
    const gap = second && line.slice(first.end, second.start);
    const pair = second && gap !== undefined && gap.length < 40 ? pairOf(first, second, gap) : undefined;
    joined.push(pair ?? first);
    if (pair) position++;
  }
  return joined;
}

function pairOf(first: Found, second: Found, gap: string): Citation | undefined {
  const nameIn = ({ path, symbol, text, mark }: Found) =>
    path === undefined
      ? symbol
      : mark === "code" && /^\p{Lu}[\w$]*\.[\w$]{4,}$/u.test(text)
        ? text
        : undefined;
  const isPlace = (each: Found) =>
    each.path !== undefined && each.symbol === undefined && nameIn(each) === undefined;
  const join = (place: Found, name: Found) => {
    const symbol = nameIn(name);
    return symbol === undefined
      ? undefined
      : { ...place, symbol, isBeside: true, text: `${name.text} at ${place.text}` };
  };

  // Without a line, only words such as "in" make a claim: a list may hold names and files side by side.
  const claims = second.line !== undefined || /\b(in|at)\b/.test(gap);
  if (isPlace(second) && claims && SYMBOL_THEN_PLACE.test(gap)) return join(second, first);
  if (isPlace(first) && first.line !== undefined && PLACE_THEN_SYMBOL.test(gap)) return join(first, second);
  return undefined;
}
