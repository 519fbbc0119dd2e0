import type { Family } from "../languages/catalog.js";

// A comment or string that is never closed matches too, so that no text is scanned again and again.
const SLASH_COMMENTS = [/\/\/.*/, /\/\*[^]*?(?:\*\/|$)/];
const HASH_COMMENT = /#(?![[{]).*/;
const TEXT_BLOCK = /"""[^]*?(?:"""|$)/;
const DOUBLE_QUOTED = /"(?:\\.|[^"\\\n])*"?/;
const SINGLE_QUOTED = /'(?:\\.|[^'\\\n])*'?/;
const CHARACTER = /'(?:\\.|[^'\\\n])'/;
const REGULAR_EXPRESSION = /(?<=[=(,:!&|?] ?)\/(?:\\.|[^/\\\n])+\//;
const TEMPLATE = /`(?:\\[^]|[^`\\])*`?/;

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"), "g");

const LIKE_C = anyOf(...SLASH_COMMENTS, TEXT_BLOCK, DOUBLE_QUOTED, CHARACTER);
const COMMENTS_AND_STRINGS: Partial<Record<Family, RegExp>> = {
  javascript: anyOf(...SLASH_COMMENTS, REGULAR_EXPRESSION, DOUBLE_QUOTED, SINGLE_QUOTED, TEMPLATE),
  python: anyOf(/#.*/, TEXT_BLOCK, /'''[^]*?(?:'''|$)/, DOUBLE_QUOTED, SINGLE_QUOTED),
  go: anyOf(LIKE_C, /`[^`]*`?/),
  ruby: anyOf(HASH_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED),
  php: anyOf(...SLASH_COMMENTS, HASH_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED),
};

/** The code in a string, as in `${this}`, and the ends of its lines. */
const KEPT_IN_STRING = /[$#]\{[^{}]*\}|\n/g;

/**
 * The lines of source without their comments and prose, by a rough reading that needs no parser.
 * A string of several words is prose, while one of a single word may well name a type.
 */
export function withoutProse(lines: readonly string[], family: Family): string[] {
  const code = lines.join("\n").replace(COMMENTS_AND_STRINGS[family] ?? LIKE_C, (found) => {
    if (/^[/#]/.test(found)) return found.replace(/.+/g, " ");
    return /\s/.test(found) ? ` ${found.match(KEPT_IN_STRING)?.join("") ?? ""} ` : found;
  });
  return code.split("\n");
}
