import { existsSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isAmkError } from "@amk/core";
import { canWrite, readSmallFile } from "@amk/core/project";
import { sqliteFault, type Database } from "@amk/core/sqlite";
import type { VectorCache } from "@amk/core/vectors";
import { selectNumbers } from "./rows.js";
import { IN_MEMORY, type StoreLocation } from "./location.js";
import type { Store } from "./store.js";

/** Vectors have a file of their own, so that making them never holds the store's lock, nor swells a backup. */
export const VECTORS_SUFFIX = "-vectors";

/** Names the newest entry that a search by meaning has seen. */
const NEWEST_SUFFIX = `${VECTORS_SUFFIX}-newest`;

/** Short enough for a hook, which erases the vectors of the turns that it prunes. */
const ERASE_WAIT_MS = 500;

/** Each entry's vector, by its `seq`. Those who have none load no code for them. */
export class EntryVectors {
  readonly #store: StoreLocation;
  #cache: VectorCache | undefined;
  /** For the vectors in memory, in case the file that names it is deleted with the store. */
  #newest: string | undefined;

  constructor(store: StoreLocation) {
    this.#store = store;
  }

  /** The cache, emptied first if its vectors were made from another store's entries. */
  async cacheFor(store: Pick<Store, "read">): Promise<VectorCache> {
    const cache = await this.#open();
    if (this.#store.path === IN_MEMORY) return cache;
    // A store that was copied over this one keeps the inode, and may give the same numbers to other entries.
    const file = this.#store.path + NEWEST_SUFFIX;
    const [seq = "0", id] = (readSmallFile(file) ?? this.#newest)?.split(" ") ?? [];
    const { newest, isSameStore } = store.read((database) => ({
      newest: database
        .query<{ mark: string }>("SELECT seq || ' ' || id AS mark FROM entries ORDER BY seq DESC LIMIT 1")
        .get(),
      isSameStore: !database
        .query(
          `SELECT 1 FROM entries WHERE seq = ?1 AND id <> ?2
           UNION ALL SELECT 1 FROM sqlite_sequence WHERE name = 'entries' AND seq < ?1`,
        )
        .get(Number(seq), id ?? ""),
    }));
    this.#newest = newest?.mark;
    if (!newest || newest.mark === `${seq} ${id}` || !canWrite(dirname(file))) return cache;
    if (!isSameStore) cache.erase();
    writeFileSync(file, newest.mark, { mode: 0o600 });
    return cache;
  }

  async #open(): Promise<VectorCache> {
    const { VectorCache } = await import("@amk/core/vectors");
    const store = this.#store;
    if (store.path === IN_MEMORY) return (this.#cache ??= new VectorCache(store));
    return (this.#cache ??= new VectorCache({
      path: store.path + VECTORS_SUFFIX,
      prepareFolder: () => store.prepareFolder(),
      eraseWaitMs: ERASE_WAIT_MS,
      // A store that takes this one's place numbers its entries afresh.
      generation: () => String(statSync(store.path, { throwIfNoEntry: false })?.ino),
    }));
  }

  async forget(seqs: readonly number[]): Promise<void> {
    if (seqs.length > 0) await this.#erasing((cache) => cache.forget(seqs));
  }

  /** Erases every vector whose entry is gone, however it went. Returns false if some may linger. */
  keepOnly(seqs: () => number[]): Promise<boolean> {
    return this.#erasing((cache) => cache.keepOnly(seqs()));
  }

  async erase(): Promise<void> {
    await this.#erasing((cache) => {
      cache.erase();
      return true;
    });
  }

  close(): void {
    this.#cache?.close();
  }

  /** What a locked or unwritable file leaves undone, the next `forget` or `prune` does. */
  async #erasing(work: (cache: VectorCache) => boolean): Promise<boolean> {
    const { path } = this.#store;
    if (path === IN_MEMORY ? !this.#cache : !existsSync(path + VECTORS_SUFFIX)) return true;
    try {
      return work(await this.#open());
    } catch (error) {
      if (sqliteFault(error) === undefined && !isAmkError(error)) throw error;
      return false;
    }
  }
}

export function allSeqs(database: Database): number[] {
  return selectNumbers(database, "SELECT seq FROM entries ORDER BY seq");
}
