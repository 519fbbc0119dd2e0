import { existsSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isAmkError } from "@amk/core";
import { canWrite, readSmallFile } from "@amk/core/project";
import { sqliteFault } from "@amk/core/sqlite";
import type { VectorCache } from "@amk/core/vectors";
import { elapsedMs } from "../pace.js";
import { exists, selectNumbers, selectOne, type Database } from "./database.js";
import { IN_MEMORY, type StoreLocation } from "./location.js";
import { among, byDialect, sql } from "./sql.js";
import type { Store } from "./store.js";

/** Vectors have a file of their own, so that making them never holds the store's lock, nor swells a backup. */
export const VECTORS_SUFFIX = "-vectors";

/** Names the newest entry that a search by meaning has seen. */
const NEWEST_SUFFIX = `${VECTORS_SUFFIX}-newest`;

/** Short enough for a hook, which erases the vectors of the turns that it prunes. */
const ERASE_WAIT_MS = 500;
const ERASE_PAUSE_MS = 20;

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
    const { newest, isSameStore } = await store.read(async (database) => ({
      newest: await selectOne<{ mark: string }>(
        database,
        sql`SELECT seq || ' ' || id AS mark FROM entries ORDER BY seq DESC LIMIT 1`,
      ),
      isSameStore: await hasGiven(database, Number(seq) || 0, id ?? ""),
    }));
    this.#newest = newest?.mark;
    if (!newest || newest.mark === `${seq} ${id}` || !canWrite(dirname(file))) return cache;
    if (!isSameStore) cache.erase();
    // A store on a server has made no folder here.
    this.#store.prepareFolder();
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
      eraseWaitMs: 0,
      // A store that takes this one's place numbers its entries afresh.
      generation: () => String(statSync(store.path, { throwIfNoEntry: false })?.ino),
    }));
  }

  /** Returns false if some may linger. */
  async forget(seqs: readonly number[]): Promise<boolean> {
    return seqs.length === 0 || this.#erasing((cache) => cache.forget(seqs));
  }

  /** Erases every vector whose entry is gone, however it went. Returns false if some may linger. */
  keepOnlyThoseOf(store: Pick<Store, "read">): Promise<boolean> {
    return this.#erasing(async (cache) => cache.keepOnly(await store.read(allSeqs)));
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

  /** What a locked or unwritable file leaves undone, the next `prune` or `reindex` does. */
  async #erasing(work: (cache: VectorCache) => boolean | Promise<boolean>): Promise<boolean> {
    const { path } = this.#store;
    if (path === IN_MEMORY ? !this.#cache : !existsSync(path + VECTORS_SUFFIX)) return true;
    const deadline = elapsedMs() + ERASE_WAIT_MS;
    for (; ; await sleep(ERASE_PAUSE_MS)) {
      try {
        if (await work(await this.#open())) return true;
      } catch (error) {
        if (sqliteFault(error) === undefined && !isAmkError(error)) throw error;
      }
      if (elapsedMs() >= deadline) return false;
    }
  }
}

const LAST_SEQ_GIVEN = byDialect({
  sqlite: sql`SELECT seq FROM sqlite_sequence WHERE name = 'entries'`,
  postgres: sql`SELECT pg_sequence_last_value(pg_get_serial_sequence('entries', 'seq'))`,
});

/** Whether this can be the store that gave the number `seq` to the entry `id`. */
async function hasGiven(database: Database, seq: number, id: string): Promise<boolean> {
  const disproof = sql`SELECT 1 FROM entries WHERE seq = ${seq} AND id <> ${id}
    UNION ALL SELECT 1 WHERE (${LAST_SEQ_GIVEN}) < ${seq}`;
  return !(await exists(database, disproof));
}

export function allSeqs(database: Database): Promise<number[]> {
  return selectNumbers(database, sql`SELECT seq FROM entries ORDER BY seq`);
}

export async function textsAt(database: Database, seqs: readonly number[]): Promise<Map<number, string>> {
  const rows = await database.all<{ seq: number; text: string }>(
    sql`SELECT seq, text FROM entries WHERE seq ${among(seqs)}`,
  );
  return new Map(rows.map(({ seq, text }) => [seq, text]));
}
