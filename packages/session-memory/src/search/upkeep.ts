import { isAmkError } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import type { Context } from "../context.js";
import type { Draft } from "../store/insert.js";
import { updateRetention } from "../store/retention.js";
import { indexTail, isTailLong, tailSize } from "../store/search-index/indexer.js";
import type { WriteOptions } from "../store/store.js";

/** More than this, and the index is being rebuilt rather than kept up. */
export const BACKLOG_ENTRIES = 256;

/** Runs `work`, which stores `drafts`, in a write transaction, and lets the index take in the tail once that has grown long. */
export function writeEntries<Result>(
  { store, settings }: Context,
  drafts: readonly Draft[],
  work: (database: Database) => Result,
  options: WriteOptions = { isAdditive: true },
): Result {
  return store.write((database) => {
    for (const namespace of new Set(drafts.map((draft) => draft.namespace)))
      updateRetention(database, namespace, settings);
    const result = work(database);
    if (isTailLong(database)) indexTail(database, BACKLOG_ENTRIES);
    return result;
  }, options);
}

export function hasBacklog(database: Database): boolean {
  return tailSize(database, BACKLOG_ENTRIES).entries >= BACKLOG_ENTRIES;
}

/** Indexes any backlog a segment at a time, so that other writers get their turn. */
export function clearBacklog({ store, onProgress }: Context): void {
  if (!store.read(hasBacklog)) return;
  const total = store.read(tailSize).entries;
  try {
    for (let done = 0; done < total;) {
      const indexed = store.unlessBusy(() => store.write(indexTail, { skipSync: true }));
      if (!indexed) return;
      done += indexed;
      onProgress?.({ step: "Indexing", done, total });
    }
  } catch (error) {
    // A query reads the tail from its text, so it is slower without the index but no less right.
    if (!isAmkError(error) || !["store_unwritable", "disk_full"].includes(error.code)) throw error;
  }
}
