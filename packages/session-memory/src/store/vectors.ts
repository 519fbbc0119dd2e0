import { statSync } from "node:fs";
import { isAmkError } from "@amk/core";
import { sqliteFault, type Database } from "@amk/core/sqlite";
import { VectorCache } from "@amk/core/vectors";
import type { Context } from "../context.js";
import { selectNumbers } from "./rows.js";
import { IN_MEMORY, type StoreLocation } from "./store.js";

/** Vectors have a file of their own, so that making them never holds the store's lock, nor swells a backup. */
export const VECTORS_SUFFIX = "-vectors";

/** Short enough for a hook, which erases the vectors of the turns that it prunes. */
const LOCK_WAIT_MS = 500;

/** Each entry's vector, by its `seq`. Nothing is opened until one is wanted. */
export function vectorsBeside(store: StoreLocation): VectorCache {
  if (store.path === IN_MEMORY) return new VectorCache(store);
  return new VectorCache({
    path: store.path + VECTORS_SUFFIX,
    prepareFolder: () => store.prepareFolder(),
    lockWaitMs: LOCK_WAIT_MS,
    // A store that takes this one's place numbers its entries afresh.
    generation: () => String(statSync(store.path, { throwIfNoEntry: false })?.ino),
  });
}

export function allSeqs(database: Database): number[] {
  return selectNumbers(database, "SELECT seq FROM entries ORDER BY seq");
}

/** Erases every vector whose entry is gone, however it went. Returns false if some may linger. */
export function eraseStaleVectors({ store, vectors }: Context): boolean {
  return !vectors.exists || (unlessFaulty(() => vectors.keepOnly(store.read(allSeqs))) ?? false);
}

/** What a locked or unwritable file leaves undone, the next `forget` or `prune` does. */
export function unlessFaulty<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (sqliteFault(error) === undefined && !isAmkError(error)) throw error;
    return undefined;
  }
}
