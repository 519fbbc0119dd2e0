import { fencedLines } from "@amk/core/text";
import { fieldAt } from "./front-matter.js";
import { KINDS } from "./model.js";

/** A stamp as amk writes it, such as `1:9f2c41d07be3a658`. */
export const STAMP = /\b(?:text|\d+):[\da-f]{16}\b/;

/** The fields whose loss would let the gate pass a note that it should fail. */
const GATED = new Set(["anchors", "stamps", "appliesTo", "reviewBy", "validUntil"]);
const OTHERS = new Set(["format", "id", "kind", "title", "provenance", "created"]);
const DELIMITER = /^\W*(?:[-–—+*=;~`]{2,}\w*|[–—{]|<!--)\s*$/;
/** A field as YAML, TOML or JSON spells it. Deeper indentation makes a block of code. */
const FIELD = /^[\u200b-\u200d\u2060\ufeff]* {0,3}(?:<!-- *)?["']?(\w[\w -]{0,30}?)["']? *[:=] *(.*)/;

/**
 * The index of the first line from `start` on that is meant as a note's field, although it is not in front matter.
 * Examples in fenced code do not count, unless the fence is the first thing in the file.
 */
export function findStrayField(lines: readonly string[], start = 0): number | undefined {
  const first = lines.findIndex((line) => line.trim() !== "");
  const fenced = [...Array<boolean>(start).fill(true), ...fencedLines(lines.slice(start))];
  for (let at = first; start === 0 && fenced[at]; at++) fenced[at] = false;

  const fields = lines.map((line, at) => {
    const [, key, value = ""] = (fenced[at] ? undefined : FIELD.exec(line)) ?? [];
    return {
      name: key === undefined ? "" : (fieldAt(`${key}:`) ?? ""),
      isLowerCase: /^[a-z]/.test(key ?? ""),
      value,
    };
  });
  const isKnown = (at: number) => [GATED, OTHERS].some((names) => names.has(fields[at]?.name ?? ""));

  const found = fields.findIndex(({ name, isLowerCase, value }, at) => {
    const isKind = name === "kind" && KINDS.some((kind) => value.replace(/["',\s]/g, "") === kind);
    if (!isKind && !GATED.has(name)) return false;
    // Prose can start a line with "anchors:" too, but then goes on in words, and has no field beside it.
    const isValue = isLowerCase && !isKind && /^(?:$|[[{"']|\S*[./#-]\w\S*\s*(?:$|,|-->))/.test(value.trim());
    return isValue || DELIMITER.test(lines[at - 1] ?? "") || isKnown(at - 1) || isKnown(at + 1);
  });
  return found < 0 ? undefined : found;
}
