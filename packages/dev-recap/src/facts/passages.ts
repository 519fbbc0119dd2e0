import { clip } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { linesOf, type Hunk } from "../work/hunks.js";
import type { WorkFile } from "../work/work.js";

/** A stretch of a file that changed. Where lines were only removed, it is the line that now follows them. */
export interface Passage {
  line: number;
  endLine: number;
  /** The line that seems to open the definition or section around it. */
  within?: string;
}

/** Changes this close are read together. */
const MAX_GAP = 3;
const MAX_LOOK_BACK = 300;
const HEADING = /^#{1,6} \S/;
const DEFINITION =
  /^\s*(?:(?:export|default|public|private|protected|internal|static|abstract|final|async|pub(?:\(\w+\))?) )*(?:class|def|defp?|defmodule|enum|fn|fun|func|function|impl|interface|module|struct|sub|trait|type)\b/;
/** git's own guess at the start of a function. */
const AT_MARGIN = /^[\p{L}_$]/u;
const IMPORT = /^(?:import|from|use|using|require|package)\b/;

export function passagesOf(file: WorkFile): Passage[] {
  if (file.status === "added" || file.status === "removed") return [];
  const lines = linesOf(file.after);
  const passages: Passage[] = [];
  for (const hunk of file.hunks) {
    const line = Math.max(1, Math.min(hunk.line, lines.length));
    const endLine = Math.max(line, hunk.line + hunk.added.length - 1);
    const last = passages.at(-1);
    if (last && line - last.endLine <= MAX_GAP) last.endLine = endLine;
    else passages.push({ line, endLine, within: openingOf(file, lines, hunk) });
  }
  return passages;
}

function openingOf({ role }: WorkFile, lines: readonly string[], { line, added }: Hunk): string | undefined {
  const first =
    line +
    Math.max(
      0,
      added.findIndex((text) => text.trim() !== ""),
    );
  const above = lines.slice(Math.max(0, first - MAX_LOOK_BACK), added.length > 0 ? first : first - 1);
  const opens = (text: string) =>
    role === "docs" ? HEADING.test(text) : DEFINITION.test(text) || AT_MARGIN.test(text);
  const opening = role === "config" || role === "other" ? undefined : above.findLast(opens);
  return opening && !IMPORT.test(opening) ? clip(redact(opening.trim()), 80) : undefined;
}
