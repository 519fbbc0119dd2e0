// Queries and templates that are named in text, which no parser reads as a declaration.
import type { Match } from "./search.js";

const OPENINGS = [
  ["query", /^\s*--\s*:?name\s*:?\s+$|^\s*--\s*name:$|\/\*\s*@name\s+$/],
  ["template", /\{\{-?\s*(define|block)\s+["`]$|\{%-?\s*(block|macro|partialdef)\s+$/],
] as const;

export type BlockKind = (typeof OPENINGS)[number][0];

/** What a match is the name of, as in `-- name: get-user` and `{{ define "page" }}`. */
export function blockNamedAt({ file, offset, line, spelling }: Match): BlockKind | undefined {
  const before = file.text.slice(Math.max(file.startOfLine(line), offset - 40), offset);
  const kind = OPENINGS.find(([, opening]) => opening.test(before))?.[0];
  return kind && !/[-./\w]/.test(file.text[offset + spelling.length] ?? "") ? kind : undefined;
}
