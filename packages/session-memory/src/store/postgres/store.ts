import type { PostgresConnection, PostgresStore, PostgresTransaction, TransactionOptions } from "@amk/core";
import { selectNumber, type Database } from "../database.js";
import { compile, sql, type Sql } from "../sql.js";
import { closed, type ReadOptions, type Store, type Work } from "../store.js";
import { MIGRATIONS } from "./schema.js";

/** Longer than a file's, since a hook has nowhere else to leave its turn. */
const HURRIED_WAIT_MS = 2_000;

/** A session store in a PostgreSQL schema. Writers wait for one another only within a namespace. */
export class ServerStore implements Store {
  readonly path: string;
  readonly exists = true;
  readonly isServer = true;
  readonly #connection: PostgresConnection;
  #view = { snapshot: "" };
  #isClosed = false;

  constructor(server: PostgresStore) {
    this.path = server.name;
    this.#connection = server.open(MIGRATIONS);
  }

  read<Result>(work: Work<Result>, options: ReadOptions = {}): Promise<Result> {
    return this.#transaction(undefined, work, options);
  }

  write<Result>(
    namespaces: readonly string[],
    work: Work<Result>,
    options: ReadOptions = {},
  ): Promise<Result> {
    return this.#transaction(namespaces, work, options);
  }

  async writeToOverflow(): Promise<boolean> {
    return false;
  }

  /** Deleted rows stay in the server's files until it vacuums them, and in its log and backups until those go. */
  async scrub(): Promise<boolean> {
    return false;
  }

  async size(): Promise<number> {
    const sizes = sql`SELECT sum(pg_total_relation_size(oid)) FROM pg_class
      WHERE relnamespace = current_schema()::text::regnamespace AND relkind = 'r'`;
    return (await this.read((database) => selectNumber(database, sizes))) ?? 0;
  }

  searchingOnce<Result>(work: () => Promise<Result>): Promise<Result> {
    return work();
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#connection.close();
  }

  async #transaction<Result>(
    locks: TransactionOptions["locks"],
    work: Work<Result>,
    { isHurried }: ReadOptions,
  ): Promise<Result> {
    if (this.#isClosed) throw closed();
    const waitMs = isHurried ? HURRIED_WAIT_MS : undefined;
    return this.#connection.transaction({ locks, waitMs }, (transaction) =>
      work(this.#databaseOf(transaction)),
    );
  }

  #databaseOf(transaction: PostgresTransaction): Database {
    const { now, snapshot } = transaction;
    if (snapshot !== undefined && snapshot !== this.#view.snapshot) this.#view = { snapshot };
    const view = snapshot === undefined ? undefined : this.#view;
    const ask = <Row>(query: Sql) => {
      const { text, parameters } = compile(query, "postgres");
      return transaction.query<Row>(text, parameters);
    };
    return {
      dialect: "postgres",
      version: Infinity,
      now,
      // Any statement of a write may change the data.
      get view() {
        return view ?? {};
      },
      all: async <Row>(query: Sql) => (await ask<Row>(query)).rows,
      run: async (query) => (await ask(query)).changes,
    };
  }
}
