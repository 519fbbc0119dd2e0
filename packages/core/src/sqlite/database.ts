import { closeSync, existsSync, openSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { assertNoLinks } from "../paths.js";
import { connect, type Connection, type Statement } from "./driver.js";
import { sqliteFault } from "./faults.js";

export interface OpenDatabaseOptions {
  /** How long a statement waits for another process's lock. Defaults to 10 seconds. */
  busyTimeoutMs?: number;
  /** Fail rather than make the file if it is missing. */
  mustExist?: boolean;
  /** Told when the file system cannot do write-ahead logging. */
  onWarning?: (message: string) => void;
}

/**
 * Marks a database whose disk cannot do write-ahead logging. Trying again on every open would switch the
 * journal under the processes that are using it.
 */
const NO_LOG_SUFFIX = "-no-wal";

/** Opens or creates a database that only its owner can read. `:memory:` gives one without a file. */
export function openDatabase(path: string, options: OpenDatabaseOptions = {}): Database {
  const { busyTimeoutMs = 10_000, mustExist = false, onWarning } = options;
  if (path === ":memory:") return new Database(connect(path));

  for (const suffix of ["", "-wal", "-shm", "-journal", NO_LOG_SUFFIX])
    assertNoLinks(dirname(path), basename(path) + suffix);
  // Only when absent: closing any descriptor of a file drops this process's locks on it.
  if (!mustExist && !existsSync(path)) closeSync(openSync(path, "a", 0o600));

  const name = mustExist ? fileUri(path, "mode=rw") : path;
  const connection = retryWhileBusy(busyTimeoutMs, () => connectWithJournal(path, name, onWarning));
  connection.exec(
    `PRAGMA busy_timeout = ${Math.ceil(busyTimeoutMs)}; PRAGMA trusted_schema = OFF; PRAGMA fullfsync = ON`,
  );
  return new Database(connection, path);
}

/** Two processes that switch a file's journal at once each hold a lock, so one must let go and start again. */
function retryWhileBusy(timeoutMs: number, attempt: () => Connection): Connection {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (sqliteFault(error) !== "busy" || Date.now() >= deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1 + Math.random() * 8);
    }
  }
}

function connectWithJournal(
  path: string,
  name: string,
  onWarning: OpenDatabaseOptions["onWarning"],
): Connection {
  const mark = path + NO_LOG_SUFFIX;
  if (!existsSync(mark)) {
    try {
      // The read is what first needs shared memory.
      return connectWith(name, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version");
    } catch (error) {
      if (sqliteFault(error) !== "io") throw error;
    }
  }

  // Under an exclusive lock, SQLite can leave write-ahead mode without shared memory.
  const leaveLog = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE";
  const connection = connectWith(name, `${leaveLog}; PRAGMA locking_mode = NORMAL; PRAGMA user_version`);
  if (!existsSync(mark)) writeFileSync(mark, "", { mode: 0o600 });
  onWarning?.(
    `${path} cannot use write-ahead logging here, so readers will wait for writers. To try it again, remove ${mark}.`,
  );
  return connection;
}

export function fileUri(path: string, query: string): string {
  return `${pathToFileURL(path).href}?${query}`;
}

export function connectWith(path: string, setUp: string): Connection {
  const connection = connect(path);
  try {
    connection.exec(setUp);
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

const MAX_LOG_BYTES_LEFT = 256 * 1024;

export class Database {
  readonly #connection: Connection;
  readonly #path: string | undefined;
  // `never` rows stand in for whichever row type each statement's caller names.
  readonly #statements = new Map<string, Statement<never>>();
  #open = true;

  constructor(connection: Connection, path?: string) {
    this.#connection = connection;
    this.#path = path;
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  /** The prepared statement for `sql`, made once. */
  query<Row = unknown>(sql: string): Statement<Row> {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#connection.prepare<never>(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  /** The version of the stored format: 0 in a new database. */
  get version(): number {
    return this.query<{ user_version: number }>("PRAGMA user_version").get()?.user_version ?? 0;
  }

  set version(version: number) {
    this.exec(`PRAGMA user_version = ${Math.trunc(version)}`);
  }

  /** Runs `work` holding the write lock; all of it is stored or none. */
  write<Result>(work: () => Result): Result {
    return this.#transaction("BEGIN IMMEDIATE", work);
  }

  /** Runs `work` against one unchanging view, whatever other processes write meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.#transaction("BEGIN", work);
  }

  /**
   * Shuts every other process out until this connection closes, and folds the log into the file. Returns false, and
   * changes nothing, while any other connection has the file open, even idly.
   */
  tryLockExclusively(): boolean {
    try {
      // No prepared statement is used: with one, the drop-in would keep the file locked after `close`.
      this.exec("PRAGMA journal_mode = DELETE; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
      return true;
    } catch (error) {
      if (sqliteFault(error) !== "busy") throw error;
      this.exec("PRAGMA locking_mode = NORMAL");
      return false;
    }
  }

  /** Moves the log into the file and empties it. Returns false while another connection is using the log. */
  tryCheckpoint(): boolean {
    const before = this.query<{ timeout: number }>("PRAGMA busy_timeout").get()?.timeout ?? 0;
    this.exec("PRAGMA busy_timeout = 0");
    try {
      return !this.query<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)").get()?.busy;
    } finally {
      this.exec(`PRAGMA busy_timeout = ${before}`);
    }
  }

  /** Ends the open transaction, if a failure has not ended it already. */
  rollBack(): void {
    try {
      this.exec("ROLLBACK");
    } catch {
      // SQLite rolls back by itself after some faults; the fault is the error worth reporting.
    }
  }

  close(): void {
    if (!this.#open) return;
    this.#open = false;
    this.#emptyLongLog();
    this.#connection.close();
  }

  /**
   * The drop-in finishes closing only once its statements are collected, which `process.exit` skips. The log then
   * stays, and every later process would replay it and add to it.
   */
  #emptyLongLog(): void {
    try {
      if (this.#path === undefined || statSync(`${this.#path}-wal`).size <= MAX_LOG_BYTES_LEFT) return;
      this.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
    } catch {
      // There is no log, or it is in use. Nothing is lost either way.
    }
  }

  #transaction<Result>(begin: string, work: () => Result): Result {
    this.exec(begin);
    try {
      const result = work();
      if (result instanceof Promise)
        throw new TypeError("A transaction cannot wait: its work must be synchronous.");
      this.exec("COMMIT");
      return result;
    } catch (error) {
      this.rollBack();
      throw error;
    }
  }
}
