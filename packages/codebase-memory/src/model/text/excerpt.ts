import { oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { COMMENT_LINE } from "../project-text.js";
import type { TextFile } from "./text-file.js";

const LENGTH = 100;
/** A secret's name can stand on a line above its value. */
const LINES_ABOVE = 2;
/** Enough text to hold a secret's name and its value, or a private key. */
const REACH = 4_000;
/** A line from the middle of a key has nothing around it to show what it is. */
const ENCODED = /(?<![A-Za-z\d+/])(?=[A-Za-z+/]*\d)(?=[a-z\d+/]*[A-Z])[A-Za-z\d+/]{48,}/g;
const HIDDEN = "[REDACTED]";

/** The part of a line around a column, with secrets removed. */
export function excerptAt(file: TextFile, line: number, column: number): string {
  const offset = file.startOfLine(line) + column - 1;
  if (continuesSecret(file, line, offset)) return HIDDEN;

  const { text, end } = redactedAround(file, line, offset);
  if (text.length <= LENGTH) return text;

  // Removing secrets and spaces moves the word, so it is found again by counting its repeats from the end.
  const word = /^\w+|^./su.exec(file.text.slice(offset, offset + LENGTH))?.[0] ?? "";
  const repeats = file.text.slice(offset, end).split(word).length - 1;
  const position = text.split(word).slice(0, -repeats).join(word).length;
  const from = Math.max(0, Math.min(position - LENGTH / 4, text.length - LENGTH));
  const part = text.slice(from, from + LENGTH).toWellFormed();
  return `${from > 0 ? "…" : ""}${part}${from + LENGTH < text.length ? "…" : ""}`;
}

/** The part that was last redacted in each file. A very long line can have thousands of matches, which share it. */
const lastRedacted = new WeakMap<TextFile, { start: number; end: number; text: string }>();

/** The line, or a part of it that reaches well past `offset` on both sides. `end` is where it ends in the file. */
function redactedAround(file: TextFile, line: number, offset: number): { text: string; end: number } {
  const block = offset - (offset % REACH);
  const above = file.startOfLine(Math.max(1, line - LINES_ABOVE));
  const start = Math.max(above, block - REACH);
  const end = Math.min(file.startOfLine(line + 1) - 1, block + 2 * REACH);
  const last = lastRedacted.get(file);
  if (last?.start === start && last.end === end) return last;

  const whole = file.text.slice(start, end);
  // A word that is cut may be the end of a secret whose name is out of reach.
  const lines = redact(start > above ? whole.replace(/^[\w+/=.-]+/, "") : whole);
  const text = oneLine(lines.slice(lines.lastIndexOf("\n") + 1).replace(ENCODED, "…"));
  lastRedacted.set(file, { start, end, text });
  return { text, end };
}

/** Whether a line is one word of a secret that takes several lines, and whose name may be far above it. */
function continuesSecret(file: TextFile, line: number, offset: number): boolean {
  const own = file.lineText(line);
  const [, word] = /^[\s"'`+#*>-]{0,200}([\w+/=.-]+)(?:\\[rn]|[\s"'`+,;)\\]){0,20}$/.exec(own) ?? [];
  if (word === undefined) return false;

  const before = file.text.slice(Math.max(0, offset - REACH), offset);
  const marker = [...before.matchAll(/-{4} ?(BEGIN|END) [A-Z\d ]{0,30}PRIVATE KEY/g)].at(-1);
  if (marker?.[1] === "BEGIN" && /[A-Za-z\d+/]{20}/.test(before.slice(marker.index) + word)) return true;

  // The word is judged as if it stood directly below the line that opens its string or its block.
  const literal = file.literalAt(offset);
  const opening = literal && file.lineAt(literal.start);
  const opener = opening && opening < line ? file.lineText(opening) : lineAround(before, own);
  const name = /([\w.-]{1,80})["']?\s*[:=]\s*(?:[|>][+-]?|[a-z]?"""|'''|[`(["'])?\\?\s*$/.exec(
    opener.slice(-200),
  )?.[1];
  return name !== undefined && /\d/.test(word) && redact(`${name}: "${word}"`).includes(HIDDEN);
}

/** The nearest line in `before` that is indented less than `own`. */
function lineAround(before: string, own: string): string {
  const depth = own.search(/\S/);
  const isOuter = (text: string) => /\S/.test(text) && text.search(/\S/) < depth && !COMMENT_LINE.test(text);
  return before.split("\n").slice(0, -1).findLast(isOuter) ?? "";
}
