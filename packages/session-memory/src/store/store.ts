import { existsSync, statSync } from "node:fs";
import { AmkError, isAmkError } from "@amk/core";
import { openDatabase, type Database } from "@amk/core/sqlite";
import { damaged, explainFault } from "./faults.js";
import { migrate } from "./schema.js";

export const IN_MEMORY = ":memory:";

export interface StoreLocation {
  path: string;
  /** Runs before the file is opened. */
  prepareFolder(): void;
}

const LOCK_WAIT_MS = 30_000;
const BRIEF_LOCK_WAIT_MS = 150;

/** The connection to a session store. No file is made until something is written. */
export class Store {
  readonly #location: StoreLocation;
  readonly #onWarning: ((message: string) => void) | undefined;
  #database: Database | undefined;
  /** Answers reads while there is no file. */
  #empty: Database | undefined;
  #lockWaitMs = LOCK_WAIT_MS;
  #closed = false;

  constructor(location: StoreLocation, onWarning?: (message: string) => void) {
    this.#location = location;
    this.#onWarning = onWarning;
  }

  get path(): string {
    return this.#location.path;
  }

  get exists(): boolean {
    return this.#database !== undefined || this.path === IN_MEMORY || existsSync(this.path);
  }

  read<Result>(work: (database: Database) => Result): Result {
    return this.use((database) => database.read(() => work(database)));
  }

  write<Result>(work: (database: Database) => Result): Result {
    return this.use((database) => database.write(() => work(database)), { create: true });
  }

  /** Runs `work` outside any transaction. */
  use<Result>(work: (database: Database) => Result, { create = false } = {}): Result {
    if (this.#closed) {
      throw new AmkError("engine_closed", "This session memory has been closed.", {
        kind: "usage",
        hint: "Open it again.",
      });
    }
    try {
      if (create || this.exists) return work((this.#database ??= this.#connect(this.#location)));
      return work((this.#empty ??= this.#connect({ path: IN_MEMORY, prepareFolder() {} })));
    } catch (error) {
      throw explainFault(error, this.path);
    }
  }

  /** Runs synchronous `work`, but gives `undefined` rather than wait long for another process's lock. */
  unlessBusy<Result>(work: () => Result): Result | undefined {
    return this.waitingAtMost(BRIEF_LOCK_WAIT_MS, work);
  }

  waitingAtMost<Result>(milliseconds: number, work: () => Result): Result | undefined {
    const before = this.#lockWaitMs;
    this.#waitForLocks(Math.min(milliseconds, before));
    try {
      return work();
    } catch (error) {
      if (isAmkError(error) && error.code === "store_busy") return undefined;
      throw error;
    } finally {
      this.#waitForLocks(before);
    }
  }

  close(): void {
    this.#closed = true;
    this.#database?.close();
    this.#empty?.close();
    this.#database = undefined;
  }

  #waitForLocks(milliseconds: number): void {
    this.#lockWaitMs = milliseconds;
    this.#database?.exec(`PRAGMA busy_timeout = ${milliseconds}`);
  }

  #connect(location: StoreLocation): Database {
    const { path } = location;
    location.prepareFolder();
    assertNotEmptied(path);

    const database = openDatabase(path, { busyTimeoutMs: this.#lockWaitMs, onWarning: this.#onWarning });
    try {
      // The cache, of 32 MB at most, holds the whole index of a full store.
      database.exec("PRAGMA secure_delete = ON; PRAGMA cache_size = -32000");
      migrate(database, path);
      return database;
    } catch (error) {
      database.close();
      throw error;
    }
  }
}

/** SQLite would take such a file for a new database, and delete the log that holds what is left of the old one. */
export function assertNotEmptied(path: string): void {
  if (sizeOf(`${path}-wal`) > 0 && sizeOf(path) === 0) throw damaged(path, "it is empty, but its log is not");
}

export function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}
