import { isSafeToPush } from "../gate/safety.js";
import type { NoteFile } from "../note/parse.js";
import { fileOf, type Entry } from "../store/catalog.js";

/** The first `limit` of `entries` that are safe to push at an agent, each with its file. No later one is read. */
export function pushable(entries: Iterable<Entry>, limit = Infinity): { entry: Entry; file: NoteFile }[] {
  const found = [];
  for (const entry of entries) {
    if (found.length >= limit) break;
    const file = fileOf(entry);
    if (file && isSafeToPush(file)) found.push({ entry, file });
  }
  return found;
}
