import type { Reporter } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import { readSearchable } from "./searchable-text.js";
import { wordFilter } from "../facts/word-filter.js";
import { readRecord, writeRecord } from "../store/meta.js";
import { inWriteTransaction } from "../store/transactions.js";
import { eraseWordFilter, hasWordFilter, parsedPaths, writeWordFilter } from "../store/word-filters.js";
import { Snapshot } from "./snapshot.js";

/** Updates the word filters of the files that are not parsed. Only a question that searches text pays for this. */
export function filterTexts(database: Database, root: string, reporter: Reporter): Promise<void> {
  return inWriteTransaction(database, reporter, async () => {
    const parsed = parsedPaths(database);
    const listed = readRecord(database, "listing")?.files.map(({ path }) => path) ?? [];
    const before = Snapshot.read(database, "texts");
    const snapshot = Snapshot.take(
      root,
      listed.filter((path) => !parsed.has(path)),
      Date.now(),
    );

    const kept = new Set(listed);
    for (const path of before?.paths ?? []) if (!kept.has(path)) eraseWordFilter(database, path);
    const changed = snapshot.changedSince(before);
    for (const path of snapshot.paths) {
      if (!changed.has(path) && hasWordFilter(database, path)) continue;
      const text = readSearchable(root, path);
      writeWordFilter(database, path, text === undefined ? "unread" : wordFilter(text));
    }
    snapshot.write(database, "texts");
    writeRecord(database, "textsAreListed", true);
  });
}
