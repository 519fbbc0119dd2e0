import { statSync, type Stats } from "node:fs";
import { openDatabase, sqliteFault, type Database, type OpenDatabaseOptions } from "@amk/core/sqlite";
import { assertNotEmptied } from "./files.js";
import { IN_MEMORY, type StoreLocation } from "./location.js";
import { migrate } from "./schema.js";

/** How long after its last write a connection moves the log into the file. */
const CHECKPOINT_DELAY_MS = 50;

/** Opens a store for writing, and migrates it. Each commit is synced to disk. */
export function openStore(path: string, options: OpenDatabaseOptions = {}): Database {
  const database = openStoreAsItIs(path, options);
  try {
    migrate(database, path);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** `openStore` without the migration, for a store that an older amk may still be using. */
export function openStoreAsItIs(path: string, options: OpenDatabaseOptions = {}): Database {
  assertNotEmptied(path);
  const database = openDatabase(path, options);
  try {
    // The cache, of 32 MB at most, holds the whole index of a full store.
    database.exec("PRAGMA secure_delete = ON; PRAGMA cache_size = -32000; PRAGMA synchronous = FULL");
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** A connection that can tell when its file has been deleted or replaced. SQLite would go on writing to the old one. */
export class Connection {
  readonly database: Database;
  readonly #inode: number | undefined;
  readonly #logInode: number | undefined;
  /** The file when its log was last seen empty, and SQLite's count of other connections' commits then. */
  #idle: { stamp: string; commits: number | undefined } | undefined;
  #checkpoint: NodeJS.Timeout | undefined;

  constructor(
    readonly location: StoreLocation,
    options: OpenDatabaseOptions,
  ) {
    location.prepareFolder();
    this.database = openStore(location.path, options);
    this.#inode = this.#stat()?.ino;
    this.#logInode = this.#stat("-wal")?.ino;
    this.#noteIfIdle();
  }

  /** Whether the files at the path are still those that it has open. */
  get isLinked(): boolean {
    return this.#stat()?.ino === this.#inode && this.#stat("-wal")?.ino === this.#logInode;
  }

  /** A file that is overwritten in place keeps its inode, so that shows only as a change that no commit explains. */
  get isCurrent(): boolean {
    if (!this.isLinked) return false;
    if (this.#idle?.stamp === this.#stamp()) return true;
    try {
      if (this.#idle && this.#idle.commits === this.#commits()) return false;
      this.#noteIfIdle();
      return true;
    } catch (error) {
      // After another process's commit, a new file shows only as one that does not fit the old log's index.
      if (sqliteFault(error) === "damaged") return false;
      throw error;
    }
  }

  /** Soon afterwards the log is emptied, so that the file alone is the whole store, and is safe to copy or replace. */
  willWrite(): void {
    if (this.location.path === IN_MEMORY) return;
    this.#idle = undefined;
    this.#checkpoint ??= setTimeout(() => this.emptyLog(), CHECKPOINT_DELAY_MS).unref();
    this.#checkpoint.refresh();
  }

  /** Closes, so that this same process can open or lock the file afresh. */
  release(): void {
    try {
      // The drop-in driver frees a connection only when it is collected. Until then it keeps its lock, and shares its
      // index of the log with any new connection to that inode, unless it leaves write-ahead mode now.
      if (this.#stat()?.ino === this.#inode)
        this.database.exec("PRAGMA shrink_memory; PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
    } catch (error) {
      if (sqliteFault(error) === undefined) throw error;
    }
    this.close();
  }

  close(): void {
    clearTimeout(this.#checkpoint);
    this.database.close();
  }

  emptyLog(): void {
    try {
      if (this.isLinked && this.database.tryCheckpoint()) this.#noteIfIdle();
    } catch {
      // The next call meets the same fault, and reports it.
    }
  }

  #noteIfIdle(): void {
    const commits = this.#commits();
    this.#idle = this.#stat("-wal")?.size === 0 ? { stamp: this.#stamp(), commits } : undefined;
  }

  #stamp(): string {
    const stats = this.#stat();
    return `${stats?.size}:${stats?.mtimeMs}`;
  }

  #commits(): number | undefined {
    return this.database.query<{ data_version: number }>("PRAGMA data_version").get()?.data_version;
  }

  #stat(suffix = ""): Stats | undefined {
    const { path } = this.location;
    return path === IN_MEMORY ? undefined : statSync(path + suffix, { throwIfNoEntry: false });
  }
}
