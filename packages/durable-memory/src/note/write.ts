import { lineEndingOf } from "@amk/core/edits";
import { keepComments } from "./comments.js";
import { fieldAt, findFrontMatter, writeField } from "./front-matter.js";
import { FORMAT, type FieldName, type Fields } from "./model.js";

/** A note that has yet to be written. */
export type Draft = Partial<Fields> & Pick<Fields, "id" | "kind" | "title"> & { body: string };

/** What people read comes first, and what only amk reads comes last. */
const ORDER: readonly FieldName[] = [
  "id",
  "kind",
  "title",
  "status",
  "provenance",
  "created",
  "author",
  "evidence",
  "tags",
  "repos",
  "related",
  "validFrom",
  "validUntil",
  "reviewBy",
  "key",
  "value",
  "coexistsWith",
  "coexistsWhy",
  "owner",
  "enforcement",
  "resolvedBy",
  "stillHolds",
  "supersedes",
  "supersededBy",
  "supersededOn",
  "retractedBecause",
  "allowPersonalData",
  "allowInstructions",
  "reused",
  "appliesTo",
  "anchors",
  "repoIds",
  "stamps",
];

export function formatNote(draft: Draft): string {
  const fields = ORDER.flatMap((field) => writeField(field, draft[field]));
  const body = draft.body
    .replace(/\r\n?/g, "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
  return ["---", ...writeField("format", FORMAT), ...fields, "---", ...(body ? ["", body] : []), ""].join(
    "\n",
  );
}

/**
 * Sets fields in a file's exact text, and removes those that are empty. The other fields, the comments,
 * the body, the line endings and the byte order mark all stay.
 */
export function editFields(text: string, changes: Partial<Fields & { format: number }>): string {
  const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
  const ending = text.includes("\r") && !text.includes("\n") ? "\r" : lineEndingOf(text);
  const lines = text.slice(mark.length).split(/(?<=\n|\r(?!\n))/);
  if (!findFrontMatter(lines)) lines.unshift(`---${ending}`, `---${ending}`, ending);

  for (const [field, value] of Object.entries(changes)) {
    const { start, end } = extentOf(lines, field);
    const old = lines.slice(start, end).map((line) => line.trimEnd());
    const fresh = keepComments(old, writeField(field, value));
    lines.splice(start, end - start, ...fresh.map((line) => line + ending));
  }
  return mark + lines.join("");
}

/** The lines that a field takes up, or the empty place where it would go. */
function extentOf(lines: readonly string[], field: string): { start: number; end: number } {
  const span = findFrontMatter(lines) ?? { start: 0, end: 0 };
  const start = lines.findIndex((line, at) => at >= span.start && at < span.end && fieldAt(line) === field);
  if (start < 0) return { start: span.end, end: span.end };

  let end = start + 1;
  for (let at = end; at < span.end; at++) {
    const line = lines[at] ?? "";
    if (/^(#|\s*$)/.test(line)) continue;
    if (!/^[\s\]}-]/.test(line)) break;
    end = at + 1;
  }
  return { start, end };
}
