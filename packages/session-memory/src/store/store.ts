import { existsSync, rmSync } from "node:fs";
import { AmkError, isAmkError } from "@amk/core";
import { readUntilCurrent, type Database, type ReadOnlyDatabase } from "@amk/core/sqlite";
import { Collector } from "./collect.js";
import { Connection, openStore } from "./connection.js";
import { explainFault } from "./faults.js";
import { IN_MEMORY, type StoreLocation, type StoreLocations } from "./location.js";
import { withSpareCopy } from "./spare.js";
import { openView } from "./view.js";

export interface WriteOptions {
  /** It only adds entries, so it is right even in a store that lacks the others. A sandbox allows no other write. */
  isAdditive?: boolean;
  /** Do not wait for the disk. The write then survives a kill, but may not survive a power cut. */
  skipSync?: boolean;
}

const LOCK_WAIT_MS = 30_000;
const BRIEF_LOCK_WAIT_MS = 150;
/** Only other hooks, and the move, hold that lock, and each does so briefly. */
const OVERFLOW_LOCK_WAIT_MS = 2_000;

/**
 * A session store, wherever its data lies. No file is made until something is written.
 *
 * Usually there is one file, and this process can write to it. Otherwise reads see all the files as one, and new
 * entries go to a fallback, from which the next process with write access moves them.
 */
export class Store {
  readonly #locations: StoreLocations;
  readonly #onWarning: ((message: string) => void) | undefined;
  readonly #collector = new Collector((message) => this.#onWarning?.(message));
  #connection: Connection | undefined;
  #view: (ReadOnlyDatabase & { paths: string }) | undefined;
  /** Answers reads while there is no file. */
  #empty: Database | undefined;
  #lockWaitMs = LOCK_WAIT_MS;
  #hasWarnedOfFallback = false;
  #hasWritten = false;
  /** Whether other places are still to be searched for stores. See `searchingOnce`. */
  #search: "always" | "once" | "done" = "always";
  #closed = false;

  constructor(locations: StoreLocations, onWarning?: (message: string) => void) {
    this.#locations = locations;
    this.#onWarning = onWarning;
  }

  get path(): string {
    return (this.#connection?.location ?? this.#locations.main).path;
  }

  get exists(): boolean {
    return this.#files([]).length > 0 || this.#waiting().length > 0;
  }

  /** Moves in the stores that wait in other places. Returns whether all the data is now in the main one. */
  collect(): boolean {
    const { files } = this.#explaining(() => this.#locate());
    return files.every((file) => file === this.#locations.main.path);
  }

  /** Writes all the data, wherever it lies, into one new file. */
  copyTo(file: string): void {
    if (!this.exists) return;
    const copy = (database: Database) => {
      rmSync(file, { force: true });
      database.query("VACUUM INTO ?").run(file);
    };
    this.use(copy, { isRead: true });
  }

  read<Result>(work: (database: Database) => Result): Result {
    return this.use((database) => database.read(() => work(database)), { isRead: true });
  }

  write<Result>(work: (database: Database) => Result, { isAdditive, skipSync }: WriteOptions = {}): Result {
    return this.#explaining(() => {
      const connection = this.#connectToWrite(this.#locate(), isAdditive);
      const { database } = connection;
      this.#hasWritten = true;
      if (skipSync) database.exec("PRAGMA synchronous = NORMAL");
      try {
        const spare = isAdditive ? connection.location.spare?.() : undefined;
        const result = database.write(() => (spare ? withSpareCopy(database, spare, work) : work(database)));
        if (!connection.isLinked) throw replacedMeanwhile(this.path);
        if (!skipSync) connection.emptyLog();
        return result;
      } finally {
        if (skipSync) database.exec("PRAGMA synchronous = FULL");
      }
    });
  }

  /** An additive write that needs no lock on the main store, to which a later call moves it. False if there is no such place. */
  writeToOverflow(work: (database: Database) => void): boolean {
    const { overflow } = this.#locations;
    if (!overflow) return false;
    return this.#explaining(() => {
      const connection = new Connection(overflow, { busyTimeoutMs: OVERFLOW_LOCK_WAIT_MS });
      try {
        connection.database.write(() => work(connection.database));
        return connection.isLinked;
      } finally {
        connection.release();
      }
    });
  }

  /** Runs `work` outside any transaction. Work that only reads may be run more than once. */
  use<Result>(work: (database: Database) => Result, { isRead = false } = {}): Result {
    return this.#explaining(() => {
      const found = this.#locate();
      const { files, target } = found;
      if (files.length === 0) return work((this.#empty ??= openStore(IN_MEMORY)));
      if (!isRead) return work(this.#connectToWrite(found).database);
      const isOneFile = target && files.every((file) => file === target.path);
      return isOneFile ? work(this.#connect(target).database) : this.#readView(work);
    });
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

  /** For a hook, which makes several calls within moments: once no store waits elsewhere, the rest do not look again. */
  async searchingOnce<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#search = "once";
    try {
      return await work();
    } finally {
      this.#search = "always";
    }
  }

  /** With `release`, this same process can then lock or move the file. */
  close({ release = false } = {}): void {
    this.#closed = true;
    // A log that another process keeps open would otherwise stay, and damage a file that is later copied over the store.
    if (this.#hasWritten) this.#connection?.emptyLog();
    if (release) this.#connection?.release();
    else this.#connection?.close();
    this.#view?.database.close();
    this.#empty?.close();
    this.#connection = this.#view = undefined;
  }

  #explaining<Result>(work: () => Result): Result {
    if (this.#closed) {
      throw new AmkError("engine_closed", "This session memory has been closed.", {
        kind: "usage",
        hint: "Open it again.",
      });
    }
    try {
      return work();
    } catch (error) {
      throw explainFault(error, this.path);
    }
  }

  #files(waiting = this.#waiting()): string[] {
    const { path } = this.#locations.main;
    return [...(path === IN_MEMORY || existsSync(path) ? [path] : []), ...waiting.map((each) => each.path)];
  }

  #waiting() {
    if (this.#search === "done") return [];
    const waiting = this.#collector.pending(this.#locations.waiting());
    const isAllInMain = waiting.length === 0 && this.#files([]).length > 0;
    if (this.#search === "once" && isAllInMain) this.#search = "done";
    return waiting;
  }

  /** Looks at the disk on every call, because another process may have moved, deleted or replaced a store. */
  #locate(): Located {
    const { main } = this.#locations;
    this.#dropStaleConnection();
    let waiting = this.#waiting();
    if (this.#files(waiting).length === 0) return { files: [] };

    const target = this.#connection?.location === main ? main : this.#locations.writable();
    if (target === main && waiting.length > 0) {
      const connection = this.#connect(main);
      connection.willWrite();
      waiting = waiting.filter(
        (store) => !this.#collector.move(store, connection.database, this.#lockWaitMs),
      );
    }
    return { files: this.#files(waiting), target };
  }

  #dropStaleConnection(): void {
    const connection = this.#connection;
    if (!connection || connection.isCurrent) return;
    this.#connection = undefined;
    connection.release();
    const { path } = connection.location;
    const what = existsSync(path)
      ? "was replaced, so amk has opened it again"
      : "was deleted, so amk starts a new one";
    if (connection.location === this.#locations.main) this.#onWarning?.(`The session store ${path} ${what}.`);
  }

  #connectToWrite({ files, target = this.#locations.writable() }: Located, isAdditive = false): Connection {
    const { main } = this.#locations;
    const other = files.find((file) => file !== target?.path);
    if (!target || (other !== undefined && !isAdditive)) throw unwritable(other ?? main.path);

    const connection = this.#connect(target);
    connection.willWrite();
    if (target !== main && !this.#hasWarnedOfFallback) {
      this.#hasWarnedOfFallback = true;
      this.#onWarning?.(
        `${main.path} cannot be written here, so this waits in ${target.path} until amk next runs where it can.`,
      );
    }
    return connection;
  }

  #connect(location: StoreLocation): Connection {
    if (this.#connection?.location.path === location.path) return this.#connection;
    this.#connection?.close();
    this.#connection = undefined;
    const options = { busyTimeoutMs: this.#lockWaitMs, onWarning: this.#onWarning };
    return (this.#connection = new Connection(location, options));
  }

  #readView<Result>(work: (database: Database) => Result): Result {
    let paths = "";
    return readUntilCurrent({
      read: () => {
        const files = this.#files();
        paths = files.join("\0");
        if (this.#view?.paths !== paths || !this.#view.isCurrent()) {
          this.#view?.database.close();
          this.#view = undefined;
          this.#view = { ...openView(files), paths };
        }
        return work(this.#view.database);
      },
      isCurrent: () => (this.#view?.isCurrent() ?? true) && this.#files().join("\0") === paths,
      keptChanging: () => keepsChanging(this.path),
    });
  }

  #waitForLocks(milliseconds: number): void {
    this.#lockWaitMs = milliseconds;
    this.#connection?.database.exec(`PRAGMA busy_timeout = ${milliseconds}`);
  }
}

/** The files that hold data now, and the place where this process can write, if it has been looked for. */
interface Located {
  files: string[];
  target?: StoreLocation;
}

function unwritable(path: string): AmkError {
  return new AmkError(
    "store_unwritable",
    `The session store ${path} cannot be written. Nothing was changed.`,
    {
      hint: "Check the permissions of its folder. In a sandbox, use amk's MCP tools, or run the command outside it.",
    },
  );
}

function replacedMeanwhile(path: string): AmkError {
  return new AmkError(
    "store_replaced",
    `The session store ${path} was deleted or replaced during this write.`,
    {
      hint: "The write may be lost. Make it again.",
    },
  );
}

function keepsChanging(path: string): AmkError {
  return new AmkError("store_busy", `The session store ${path} kept changing while it was being read.`, {
    hint: "Try again.",
  });
}
