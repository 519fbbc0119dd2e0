import { closeSync, existsSync, openSync } from "node:fs";
import { basename, dirname } from "node:path";
import { assertNoLinks } from "../project/paths.js";
import { connect, type Connection, type Statement } from "./driver.js";
import { sqliteFault } from "./faults.js";

export interface OpenDatabaseOptions {
  /** How long a statement waits for another process's lock. Defaults to 10 seconds. */
  busyTimeoutMs?: number;
  /** Told when the file system cannot do write-ahead logging. */
  onWarning?: (message: string) => void;
}

/** Opens or creates a database that only its owner can read. `:memory:` gives one without a file. */
export function openDatabase(path: string, options: OpenDatabaseOptions = {}): Database {
  const { busyTimeoutMs = 10_000, onWarning } = options;
  if (path === ":memory:") return new Database(connect(path));

  for (const suffix of ["", "-wal", "-shm", "-journal"])
    assertNoLinks(dirname(path), basename(path) + suffix);
  // Only when absent: closing any descriptor of a file drops this process's locks on it.
  if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));

  try {
    return connectWith(path, busyTimeoutMs, (connection) => useWriteAheadLog(connection, busyTimeoutMs));
  } catch (error) {
    if (sqliteFault(error) !== "io") throw error;
    const database = connectWith(path, busyTimeoutMs, useRollbackJournal);
    onWarning?.(`${path} cannot use write-ahead logging here, so readers will wait for writers.`);
    return database;
  }
}

function connectWith(path: string, busyTimeoutMs: number, setUp: (connection: Connection) => void): Database {
  const connection = connect(path);
  try {
    connection.exec(`PRAGMA busy_timeout = ${Math.ceil(busyTimeoutMs)}; PRAGMA trusted_schema = OFF`);
    setUp(connection);
    return new Database(connection);
  } catch (error) {
    connection.close();
    throw error;
  }
}

function useWriteAheadLog(connection: Connection, busyTimeoutMs: number): void {
  const deadline = Date.now() + busyTimeoutMs;
  for (;;) {
    try {
      // The read is what first needs shared memory.
      connection.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version");
      return;
    } catch (error) {
      // When two processes switch a new file at once, SQLite fails one of them without waiting.
      if (sqliteFault(error) !== "busy" || Date.now() >= deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

function useRollbackJournal(connection: Connection): void {
  // Under an exclusive lock, SQLite can leave write-ahead mode without shared memory.
  connection.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE");
  connection.exec("PRAGMA locking_mode = NORMAL; PRAGMA user_version");
}

export class Database {
  readonly #connection: Connection;
  // `never` rows stand in for whichever row type each statement's caller names.
  readonly #statements = new Map<string, Statement<never>>();
  #open = true;

  constructor(connection: Connection) {
    this.#connection = connection;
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

  /** Ends the open transaction, if a failure has not ended it already. */
  rollBack(): void {
    try {
      this.exec("ROLLBACK");
    } catch {
      // SQLite rolls back by itself after some faults; the fault is the error worth reporting.
    }
  }

  close(): void {
    if (this.#open) this.#connection.close();
    this.#open = false;
  }

  #transaction<Result>(begin: string, work: () => Result): Result {
    this.exec(begin);
    try {
      const result = work();
      this.exec("COMMIT");
      return result;
    } catch (error) {
      this.rollBack();
      throw error;
    }
  }
}
