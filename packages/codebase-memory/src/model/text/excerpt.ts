import { oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import type { TextFile } from "./text-file.js";

const LENGTH = 100;
/** A secret's name can stand on a line above its value. */
const LINES_ABOVE = 2;
/** Enough of a very long line to hold a secret's name and its value. */
const REACH = 2_000;
/** A line from the middle of a key has nothing around it to show what it is. */
const ENCODED = /(?=[\w+/]*\d)(?=[\w+/]*[A-Z])[A-Za-z\d+/]{48,}/g;

/** The part of a line around a column, with secrets removed. */
export function excerptAt(file: TextFile, line: number, column: number): string {
  const offset = file.startOfLine(line) + column - 1;
  const start = Math.max(file.startOfLine(Math.max(1, line - LINES_ABOVE)), offset - REACH);
  const lines = redact(file.text.slice(start, Math.min(file.startOfLine(line + 1) - 1, offset + REACH)));
  const text = oneLine(lines.slice(lines.lastIndexOf("\n") + 1).replace(ENCODED, "…"));
  if (text.length <= LENGTH) return text;

  const word = /^\w*/.exec(file.text.slice(offset, offset + LENGTH))?.[0] ?? "";
  const from = Math.max(0, Math.min(text.indexOf(word) - LENGTH / 4, text.length - LENGTH));
  const part = text.slice(from, from + LENGTH).toWellFormed();
  return `${from > 0 ? "…" : ""}${part}${from + LENGTH < text.length ? "…" : ""}`;
}
