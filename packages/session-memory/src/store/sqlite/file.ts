import { whileBusy, type Database as Native } from "@amk/core/sqlite";
import { pace } from "../../pace.js";
import type { Database } from "../database.js";
import { compile, type Sql } from "../sql.js";
import type { TraceList } from "./trace-list.js";

/**
 * A connection to one SQLite file. A long transaction lets the event loop turn between its statements, so whoever
 * shares a connection must take turns with it.
 */
export class SqliteFile implements Database {
  readonly dialect = "sqlite";
  #view = { state: "" };

  constructor(
    readonly native: Native,
    readonly traces?: TraceList,
  ) {}

  get version(): number {
    return this.native.version;
  }

  get now(): number {
    return Date.now();
  }

  get view(): object {
    const counts = this.native.query("SELECT data_version, total_changes() FROM pragma_data_version").get();
    const state = JSON.stringify(counts);
    return state === this.#view.state ? this.#view : (this.#view = { state });
  }

  async all<Row>(query: Sql): Promise<Row[]> {
    await pace();
    const { text, values } = compile(query, "sqlite");
    return this.native.query<Row>(text).all(...values);
  }

  async run(query: Sql): Promise<number> {
    await pace();
    const { text, values } = compile(query, "sqlite");
    return this.native.query(text).run(...values).changes;
  }

  /** Runs `work` against one unchanging view, whatever other processes write meanwhile. */
  read<Result>(work: (file: SqliteFile) => Promise<Result>): Promise<Result> {
    this.native.exec("BEGIN");
    return this.#finish(work, () => this.native.exec("COMMIT"));
  }

  /** Runs `work` holding the write lock; all of it is stored or none. */
  async write<Result>(work: (file: SqliteFile) => Promise<Result>, lockWaitMs = 0): Promise<Result> {
    await whileBusy(lockWaitMs, () => this.native.exec("BEGIN IMMEDIATE"));
    return this.#finish(work, () => this.#commit());
  }

  close(): void {
    this.native.close();
  }

  async #finish<Result>(work: (file: SqliteFile) => Promise<Result>, commit: () => void): Promise<Result> {
    try {
      const result = await work(this);
      commit();
      return result;
    } catch (error) {
      this.native.rollBack();
      // The count of changes does not go back.
      this.#view = { state: "" };
      throw error;
    }
  }

  #commit(): void {
    if (!this.traces?.isKept) return this.native.exec("COMMIT");
    // An unfinished read outlasts the commit, and keeps others from emptying the log before it has been looked through.
    const reading = this.native.query("SELECT 1 FROM sqlite_schema").iterate();
    reading.next();
    try {
      this.native.exec("COMMIT");
      this.traces.addFromLog();
    } finally {
      reading.return?.();
    }
  }
}
