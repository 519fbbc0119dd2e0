import { redact } from "@amk/core/redact";
import { sectionsOf, type Section } from "../note/markdown.js";
import { placesOf, type Note } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import type { Searchable } from "./rank.js";

export function searchable(item: NoteFile): Searchable<NoteFile> {
  const { note } = item;
  const labels = [note.id, ...note.tags, note.key, note.value, ...placesOf(note), ...note.evidence];
  return { item, title: note.title, labels: labels.join(" "), sections: sectionsOf(redact(note.body)) };
}

export function openingOf({ body }: Note): Section | undefined {
  return sectionsOf(redact(body)).find(({ lines }) => lines.some((line) => line.trim() !== ""));
}
