import { existsSync, rmSync } from "node:fs";
import { AmkError } from "@amk/core";
import { whileBusy } from "@amk/core/sqlite";
import { elapsedMs, pace } from "../../pace.js";
import { IN_MEMORY, type StoreLocation, type StoreLocations } from "../location.js";
import { closed, ignoreBusy, type ReadOptions, type Store, type Work, type WriteOptions } from "../store.js";
import { Collector } from "./collect.js";
import { Connection, openStore } from "./connection.js";
import { explainFault } from "./faults.js";
import type { SqliteFile } from "./file.js";
import { sizeOf } from "./files.js";
import { withSpareCopy } from "./spare.js";
import { Turns } from "./turns.js";
import { openView, type View } from "./view.js";

const LOCK_WAIT_MS = 30_000;
const HURRIED_LOCK_WAIT_MS = 150;
/** Only other hooks, and the move, hold that lock, and each does so briefly. */
const OVERFLOW_LOCK_WAIT_MS = 2_000;
/** A longer log is emptied even after a write that need not wait for the disk. */
const MAX_LOG_BYTES = 4_000_000;
const READ_ATTEMPTS = 5;

type FileWork<Result> = (file: SqliteFile) => Result | Promise<Result>;

const lockWaitOf = ({ isHurried }: ReadOptions) => (isHurried ? HURRIED_LOCK_WAIT_MS : LOCK_WAIT_MS);

/**
 * A session store in SQLite, wherever its data lies. No file is made until something is written.
 *
 * Usually there is one file, and this process can write to it. Otherwise reads see all the files as one, and new
 * entries go to a fallback, from which the next process with write access moves them.
 */
export class FileStore implements Store {
  readonly isServer = false;
  readonly #locations: StoreLocations;
  readonly #onWarning: ((message: string) => void) | undefined;
  readonly #collector = new Collector((message) => this.#onWarning?.(message));
  /** For the connections, which serve one transaction at a time. */
  readonly #turns = new Turns();
  /** Writes that wait for the lock do so in order, and let reads go by. */
  readonly #writes = new Turns();
  readonly #scrubs = new Turns();
  #connection: Connection | undefined;
  #view: (View & { paths: string }) | undefined;
  /** Answers reads while there is no file. */
  #empty: SqliteFile | undefined;
  #hasWarnedOfFallback = false;
  #hasWritten = false;
  #hasScrubbed = false;
  /** Whether other places are still to be searched for stores. See `searchingOnce`. */
  #search: "always" | "once" | "done" = "always";
  #state: "open" | "closing" | "closed" = "open";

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

  async size(): Promise<number> {
    return sizeOf(this.path) + sizeOf(`${this.path}-wal`);
  }

  /** Moves in the stores that wait in other places. Returns whether all the data is now in the main one. */
  async collect(): Promise<boolean> {
    const { files } = await this.#whenFree(LOCK_WAIT_MS, () => this.#locate(LOCK_WAIT_MS));
    return files.every((file) => file === this.#locations.main.path);
  }

  /** Writes all the data, wherever it lies, into one new file. */
  async copyTo(path: string): Promise<void> {
    if (!this.exists) return;
    await this.look(({ native }) => {
      rmSync(path, { force: true });
      native.query("VACUUM INTO ?").run(path);
    });
  }

  read<Result>(work: (file: SqliteFile) => Promise<Result>, options: ReadOptions = {}): Promise<Result> {
    return this.look((file) => file.read(work), options);
  }

  /** Runs `work`, which only reads, outside any transaction. */
  look<Result>(work: FileWork<Result>, options: ReadOptions = {}): Promise<Result> {
    const waitMs = lockWaitOf(options);
    return this.#whenFree(waitMs, async () => {
      const { main } = this.#locations;
      if (options.isMainOnly && existsSync(main.path)) return work((await this.#connect(main, waitMs)).file);
      const { files, target } = await this.#locate(waitMs);
      if (files.length === 0) return work((this.#empty ??= await openStore(IN_MEMORY)));
      const isOneFile = target && files.every((file) => file === target.path);
      return isOneFile ? work((await this.#connect(target, waitMs)).file) : this.#readView(work);
    });
  }

  /** Runs `work`, which may write, outside any transaction. */
  use<Result>(work: FileWork<Result>): Promise<Result> {
    return this.#whenFree(LOCK_WAIT_MS, async () => work((await this.#connectToWrite(LOCK_WAIT_MS)).file));
  }

  async write<Result>(
    _namespaces: readonly string[],
    work: Work<Result>,
    options: WriteOptions = {},
  ): Promise<Result> {
    this.#assertOpen();
    const deadline = elapsedMs() + lockWaitOf(options);
    const attempt = () => this.#attempting(deadline - elapsedMs(), () => this.#write(work, options));
    return options.isHurried ? attempt() : this.#writes.take(attempt);
  }

  async writeToOverflow(work: Work<unknown>): Promise<boolean> {
    const { overflow } = this.#locations;
    if (!overflow) return false;
    return this.#whenFree(0, async () => {
      const connection = await Connection.open(overflow, { lockWaitMs: OVERFLOW_LOCK_WAIT_MS });
      try {
        await connection.file.write(work, OVERFLOW_LOCK_WAIT_MS);
        return connection.isLinked;
      } finally {
        connection.release();
      }
    });
  }

  async scrub({ isThorough = false } = {}): Promise<boolean> {
    this.#assertOpen();
    if (!this.exists) return true;
    this.#hasScrubbed = true;
    const use = <Result>(work: FileWork<Result>) =>
      this.#attempting(0, async () => work((await this.#connectToWrite(0)).file));
    return this.#scrubs.take(async () => {
      const { scrub } = await import("./scrub.js");
      try {
        await whileBusy(LOCK_WAIT_MS, () => use(() => {}));
        return await scrub(this.path, use, isThorough);
      } catch (error) {
        return ignoreBusy(explainFault(error, this.path)) ?? false;
      }
    });
  }

  /** Once no store waits elsewhere, the rest of `work`'s calls do not look again. */
  async searchingOnce<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#search = "once";
    try {
      return await work();
    } finally {
      this.#search = "always";
    }
  }

  /** With `release`, this same process can then lock or move the file. */
  async close({ release = false } = {}): Promise<void> {
    if (this.#state === "open") this.#state = "closing";
    await Promise.all([this.#writes.take(() => {}), this.#scrubs.take(() => {})]);
    await this.#turns.take(() => {
      this.#state = "closed";
      // A log that another process keeps open would otherwise stay, and damage a file that is later copied over the store.
      if (this.#hasWritten) this.#connection?.emptyLog();
      // The descriptor that a scrub opened can be closed only once the connection has really gone.
      if (release || this.#hasScrubbed) this.#connection?.release();
      else this.#connection?.close();
      this.#view?.file.close();
      this.#empty?.close();
      this.#connection = this.#view = undefined;
    });
  }

  #assertOpen(): void {
    if (this.#state !== "open") throw closed();
  }

  async #whenFree<Result>(waitMs: number, work: () => Promise<Result>): Promise<Result> {
    this.#assertOpen();
    return this.#attempting(waitMs, work);
  }

  /** Runs `work` in its turn, and again while another process's lock stops it. */
  async #attempting<Result>(waitMs: number, work: () => Promise<Result>): Promise<Result> {
    const attempt = () => (this.#state === "closed" ? Promise.reject(closed()) : work());
    try {
      return await whileBusy(waitMs, () => this.#turns.take(attempt));
    } catch (error) {
      throw explainFault(error, this.path);
    }
  }

  async #write<Result>(work: Work<Result>, options: WriteOptions): Promise<Result> {
    const { isAdditive, skipSync } = options;
    const connection = await this.#connectToWrite(lockWaitOf(options), isAdditive);
    const { file } = connection;
    this.#hasWritten = true;
    if (skipSync) file.native.exec("PRAGMA synchronous = NORMAL");
    try {
      const spare = isAdditive ? connection.location.spare?.() : undefined;
      const result = await file.write(() => (spare ? withSpareCopy(file, spare, work) : work(file)));
      if (!connection.isLinked) throw replacedMeanwhile(this.path);
      // The commit and the checkpoint each wait for the disk.
      await pace();
      if (!skipSync || connection.logSize > MAX_LOG_BYTES) connection.emptyLog();
      return result;
    } finally {
      if (skipSync) file.native.exec("PRAGMA synchronous = FULL");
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
  async #locate(waitMs: number): Promise<Located> {
    const { main } = this.#locations;
    this.#dropStaleConnection();
    const waiting = this.#waiting();
    if (this.#files(waiting).length === 0) return { files: [] };

    const target = this.#connection?.location === main ? main : this.#locations.writable();
    if (target !== main || waiting.length === 0) return { files: this.#files(waiting), target };
    const connection = this.#willWrite(await this.#connect(main, waitMs));
    const staying = [];
    for (const store of waiting)
      if (!(await this.#collector.move(store, connection.file, waitMs))) staying.push(store);
    return { files: this.#files(staying), target };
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

  async #connectToWrite(waitMs: number, isAdditive = false): Promise<Connection> {
    const { files, target = this.#locations.writable() } = await this.#locate(waitMs);
    const { main } = this.#locations;
    const other = files.find((file) => file !== target?.path);
    if (!target || (other !== undefined && !isAdditive)) throw unwritable(other ?? main.path);

    const connection = this.#willWrite(await this.#connect(target, waitMs));
    if (target !== main && !this.#hasWarnedOfFallback) {
      this.#hasWarnedOfFallback = true;
      this.#onWarning?.(
        `${main.path} cannot be written here, so this waits in ${target.path} until amk next runs where it can.`,
      );
    }
    return connection;
  }

  #willWrite(connection: Connection): Connection {
    connection.willWrite((work) => this.#turns.take(work));
    return connection;
  }

  async #connect(location: StoreLocation, lockWaitMs: number): Promise<Connection> {
    if (this.#connection?.location.path === location.path) return this.#connection;
    this.#connection?.close();
    this.#connection = undefined;
    return (this.#connection = await Connection.open(location, { lockWaitMs, onWarning: this.#onWarning }));
  }

  /** A view holds no lock, so its result, or its fault, is real only if nobody has written meanwhile. */
  async #readView<Result>(work: FileWork<Result>): Promise<Result> {
    for (let attempt = 1; attempt <= READ_ATTEMPTS; attempt++) {
      const files = this.#files();
      const paths = files.join("\0");
      const isCurrent = () => (this.#view?.isCurrent() ?? true) && this.#files().join("\0") === paths;
      try {
        if (this.#view?.paths !== paths || !this.#view.isCurrent()) {
          this.#view?.file.close();
          this.#view = undefined;
          this.#view = { ...(await openView(files)), paths };
        }
        const result = await work(this.#view.file);
        if (isCurrent()) return result;
      } catch (error) {
        if (isCurrent()) throw error;
      }
    }
    throw keepsChanging(this.path);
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
