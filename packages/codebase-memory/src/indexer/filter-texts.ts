import type { Reporter } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import { openSearchable } from "./searchable-text.js";
import { wordFilter } from "../facts/word-filter.js";
import { KnownRows } from "../store/known-rows.js";
import { readRecord, writeRecord } from "../store/meta.js";
import { inWriteTransaction } from "../store/transactions.js";
import { eraseWordFilter, hasWordFilter, parsedPaths, writeWordFilter } from "../store/word-filters.js";
import type { Disk } from "./disk.js";
import { Snapshot } from "./snapshot.js";

/** Updates the word filters of the files that are not parsed. Only a question that searches text pays for this. */
export function filterTexts(database: Database, disk: Disk, reporter: Reporter): Promise<void> {
  return inWriteTransaction(database, reporter, async () => {
    const parsed = parsedPaths(database);
    const listed = readRecord(database, "listing")?.files.map(({ path }) => path) ?? [];
    const before = Snapshot.read(database, "texts");
    const snapshot = Snapshot.take(
      disk,
      listed.filter((path) => !parsed.has(path)),
      Date.now(),
    );

    const kept = new Set(listed);
    for (const path of before?.paths ?? []) if (!kept.has(path)) eraseWordFilter(database, path);
    const changed = snapshot.changedSince(before);
    writeFilters(
      database,
      disk.root,
      snapshot.paths.filter((path) => changed.has(path) || !hasWordFilter(database, path)),
    );
    snapshot.write(database, "texts");
    writeRecord(database, "textsAreListed", true);
  });
}

function writeFilters(database: Database, root: string, paths: readonly string[]): void {
  const known = new KnownRows(database, root, "word_filters", paths);
  for (const path of paths) {
    const file = openSearchable(root, path);
    const digest = file.digest();
    const filter = known.get(path, digest) ?? filterOf(file.text());
    writeWordFilter(database, path, filter ?? "unread", filter && digest);
  }
}

function filterOf(text: string | undefined): Uint8Array | undefined {
  return text === undefined ? undefined : wordFilter(text);
}
