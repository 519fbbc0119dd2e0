import { randomInt } from "node:crypto";
import { digest } from "@amk/core/anchors";
import { oneLine } from "@amk/core/output";
import type { Fields } from "./model.js";

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const RANDOM_LENGTH = 6;
const MAX_SLUG_LENGTH = 28;

/** Words from the title, then 30 random bits: two branches need not agree on a counter. */
export function newId(title: string, fallback: string): string {
  const random = Array.from({ length: RANDOM_LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]);
  return `${slugOf(title) || fallback}-${random.join("")}`;
}

/** An id of the same form, for a note that brings its own `ending`. */
export function idFromTitle(title: string, ending: string): string {
  return `${slugOf(title) || "note"}-${ending}`;
}

/** ASCII only, since file systems disagree on how to spell anything else. */
function slugOf(title: string): string {
  const plain = title
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase();
  let slug = "";
  for (const word of plain.match(/[a-z\d]+/g) ?? []) {
    if (slug.length + word.length >= MAX_SLUG_LENGTH) break;
    slug += slug === "" ? word : `-${word}`;
  }
  return slug;
}

/** Safe as a file's name, and as one word of a command in any shell. */
export function isId(text: string): boolean {
  return /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,119}$/u.test(text) && !text.includes("..");
}

/** The id of a file that states none. */
export function idFromName(name: string): string {
  const words = name.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}._-]+|\.{2,}/gu, "-");
  const id = words.replace(/^[._-]+|-+$/g, "");
  return isId(id) ? id : `note-${digest(name, 8)}`;
}

/** An editor or a formatter may change white space and the spelling of accents, and the note says the same. */
export function versionOf(note: Pick<Fields, "kind" | "title" | "key" | "value">, body: string): string {
  const parts = [note.kind, note.title, note.key ?? "", note.value ?? "", body];
  return digest(parts.map(oneLine).join("\n").normalize("NFC"), 8);
}
