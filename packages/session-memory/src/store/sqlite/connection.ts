import { statSync, type Stats } from "node:fs";
import { openDatabase, sqliteFault, whileBusy, type Database as Native } from "@amk/core/sqlite";
import { IN_MEMORY, type StoreLocation } from "../location.js";
import { closeUnneeded } from "./descriptors.js";
import { SqliteFile } from "./file.js";
import { assertNotEmptied } from "./files.js";
import { migrate } from "./schema.js";
import { TraceList } from "./trace-list.js";

/** How long after its last write a connection moves the log into the file. */
const CHECKPOINT_DELAY_MS = 50;

export interface OpenOptions {
  lockWaitMs?: number;
  mustExist?: boolean;
  onWarning?: (message: string) => void;
}

/** Opens a store for writing, and migrates it. Each commit is synced to disk. */
export async function openStore(path: string, options: OpenOptions = {}): Promise<SqliteFile> {
  const file = await openStoreAsItIs(path, options);
  try {
    await whileBusy(options.lockWaitMs ?? 0, () => migrate(file.native, path, file.traces));
    return file;
  } catch (error) {
    file.close();
    throw error;
  }
}

/** `openStore` without the migration, for a store that an older amk may still be using. */
export async function openStoreAsItIs(
  path: string,
  { lockWaitMs = 0, ...options }: OpenOptions = {},
): Promise<SqliteFile> {
  assertNotEmptied(path);
  const native = await whileBusy(lockWaitMs, () => openDatabase(path, { ...options, busyTimeoutMs: 0 }));
  try {
    // The cache, of 32 MB at most, holds the whole index of a full store.
    const setUp = "PRAGMA secure_delete = ON; PRAGMA cache_size = -32000; PRAGMA synchronous = FULL";
    await whileBusy(lockWaitMs, () => native.exec(setUp));
    return new SqliteFile(native, path === IN_MEMORY ? undefined : new TraceList(path));
  } catch (error) {
    native.close();
    throw error;
  }
}

/** A connection that can tell when its file has been deleted or replaced. SQLite would go on writing to the old one. */
export class Connection {
  readonly #native: Native;
  readonly #inode: number | undefined;
  readonly #logInode: number | undefined;
  /** The file when its log was last seen empty, and SQLite's count of other connections' commits then. */
  #idle: { stamp: string; commits: number | undefined } | undefined;
  #checkpoint: NodeJS.Timeout | undefined;

  private constructor(
    readonly location: StoreLocation,
    readonly file: SqliteFile,
  ) {
    this.#native = file.native;
    this.#inode = this.#stat()?.ino;
    this.#logInode = this.#stat("-wal")?.ino;
    this.#noteIfIdle();
  }

  static async open(location: StoreLocation, options: OpenOptions): Promise<Connection> {
    location.prepareFolder();
    return new Connection(location, await openStore(location.path, options));
  }

  get logSize(): number {
    return this.#stat("-wal")?.size ?? 0;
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
      if (this.#idle && this.#idle.commits === this.#commits() && !this.#mayBeWiped()) return false;
      this.#noteIfIdle();
      return true;
    } catch (error) {
      // After another process's commit, a new file shows only as one that does not fit the old log's index.
      if (sqliteFault(error) === "damaged") return false;
      throw error;
    }
  }

  /** Soon afterwards the log is emptied, so that the file alone is the whole store, and is safe to copy or replace. */
  willWrite(inTurn: (work: () => void) => unknown): void {
    if (this.location.path === IN_MEMORY) return;
    this.#idle = undefined;
    this.#checkpoint ??= setTimeout(() => inTurn(() => this.emptyLog()), CHECKPOINT_DELAY_MS).unref();
    this.#checkpoint.refresh();
  }

  /** Closes, so that this same process can open or lock the file afresh. */
  release(): void {
    try {
      // The drop-in driver frees a connection only when it is collected. Until then it keeps its lock, and shares its
      // index of the log with any new connection to that inode, unless it leaves write-ahead mode now.
      if (this.#stat()?.ino === this.#inode)
        this.#native.exec("PRAGMA shrink_memory; PRAGMA journal_mode = DELETE");
    } catch (error) {
      if (sqliteFault(error) === undefined) throw error;
    }
    this.close();
  }

  close(): void {
    clearTimeout(this.#checkpoint);
    this.#native.close();
    closeUnneeded();
  }

  emptyLog(): void {
    try {
      if (this.isLinked && this.#native.tryCheckpoint()) this.#noteIfIdle();
    } catch {
      // The next call meets the same fault, and reports it.
    }
  }

  /** A scrub in another process writes to the file without a commit, and leaves its size as it is. */
  #mayBeWiped(): boolean {
    const isSameSize = this.#idle?.stamp.startsWith(`${this.#stat()?.size}:`) ?? false;
    return isSameSize && this.#native.query("SELECT 1 FROM pending_scrubs LIMIT 1").get() !== undefined;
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
    return this.#native.query<{ data_version: number }>("PRAGMA data_version").get()?.data_version;
  }

  #stat(suffix = ""): Stats | undefined {
    const { path } = this.location;
    return path === IN_MEMORY ? undefined : statSync(path + suffix, { throwIfNoEntry: false });
  }
}
