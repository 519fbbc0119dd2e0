import { closest, distance } from "fastest-levenshtein";
import { keyOf } from "../note/front-matter.js";
import type { Note } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import { STAMP } from "../note/stray-fields.js";
import { error, warning, type Finding } from "./finding.js";

/** With one of these misspelt, the gate would pass a note that it has not checked. */
const CHECKED_FIELDS = new Set(["anchors", "appliesTo", "reviewBy", "supersedes", "validUntil"]);
const MAX_TYPOS = 2;

/** Other words for those fields, in lower case and without separators. */
const SYNONYMS: [field: string, words: RegExp][] = [
  [
    "anchors",
    /anchor|^(?:code|source|covers|watch|related)?(?:files?|paths?|symbols?)$|^(?:code|covers|watch)$/,
  ],
  ["appliesTo", /^(?:appl(?:y|ies)|globs?$)/],
  ["reviewBy", /^(?:next)?review(?:date|due|on|at|after|before)?$/],
  ["validUntil", /^(?:expir|valid(?:to|till|through)$|until$)/],
];
const SYMBOL = /(?<![:/\w.-])[\w./-]+\.(?!mdx?#|html?#)\w+#[\w#]/;
const NESTED_FIELD = /^(?:anchors?|stamps|applies_to|review_by|valid_until)$/;
const MAX_DEPTH = 3;
const MAX_ITEMS = 20;

/** Other tools' fields are welcome, so only one that loses a check is an error. */
export function unknownField(file: NoteFile, field: string, value: unknown): Finding {
  const { note } = file;
  const message = `amk does not know the field "${keyOf(field)}".`;
  const meant = meaningOf(note, field, value);
  return meant
    ? error(file, field, "malformed", message, `spell it "${keyOf(meant)}" in ${note.path}`)
    : warning(file, field, "incomplete", message, `check its spelling in ${note.path}`);
}

function meaningOf(note: Note, field: string, value: unknown): string | undefined {
  // These are close to "review_by" in spelling, and mean something else.
  if (/^reviewe(?:d|rs?)$/.test(field)) return undefined;
  const nearest = closest(field, Object.keys(note));
  if (CHECKED_FIELDS.has(nearest) && distance(field, nearest) <= MAX_TYPOS) return nearest;
  // Hazards and dead ends have rules of their own.
  if (note.missing.includes("kind") && typeof value === "string" && /^(?:hazard|dead.?end)$/i.test(value))
    return "kind";

  const words = wordsIn(value, MAX_DEPTH);
  const namesCode = words.some((word) => STAMP.test(word) || SYMBOL.test(word));
  const meant =
    SYNONYMS.find(([, synonyms]) => synonyms.test(field.toLowerCase()))?.[0] ??
    (namesCode || (typeof value === "object" && words.some((word) => NESTED_FIELD.test(word)))
      ? "anchors"
      : undefined);
  // Where the note has the real field too, the other one is there for another tool.
  const isPlaced = note.anchors.length + note.appliesTo.length > 0;
  const isGiven = meant === "reviewBy" || meant === "validUntil" ? note[meant] !== undefined : isPlaced;
  return isGiven || words.length === 0 ? undefined : meant;
}

/** The keys and texts in a value. The limits are there because YAML's aliases can make a small file a huge tree. */
function wordsIn(value: unknown, depth: number): string[] {
  if (typeof value === "string") return [value.slice(0, 300)];
  if (typeof value !== "object" || value === null || depth === 0) return [];
  return Object.entries(value)
    .slice(0, MAX_ITEMS)
    .flatMap(([key, inner]) => [key, ...wordsIn(inner, depth - 1)]);
}
