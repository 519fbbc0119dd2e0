/** A PostgreSQL schema for a skill to keep its data in. `@amk/session-postgres` provides it, and the skill the SQL. */
export interface PostgresStore {
  /** Says which server, database and schema it is. It never holds a password. */
  readonly name: string;
  /** Connects only when the first transaction begins, and applies then any migrations that the schema lacks. */
  open(migrations: readonly Migration[]): PostgresConnection;
}

/** Takes a schema from the version before to its own. */
export interface Migration {
  sql: string;
  /** Whether programs that know only the version before may go on using the schema. */
  isCompatible?: boolean;
}

export interface PostgresConnection {
  /**
   * Runs `work` so that all of it is stored or none. After a dropped connection it runs again, unless it had been
   * committed, so it must change nothing but the database.
   */
  transaction<Result>(
    options: TransactionOptions,
    work: (transaction: PostgresTransaction) => Promise<Result>,
  ): Promise<Result>;
  /** Waits for the transactions that are under way. */
  close(): Promise<void>;
}

export interface TransactionOptions {
  /** A write holds a lock on each of these names. Without them it only reads, and sees one unchanging view. */
  locks?: readonly string[];
  /** How long to wait for a lock or for the server, if that is less than the store's own limit. */
  waitMs?: number;
}

export type PostgresValue = string | number | null | Uint8Array | readonly (string | number)[];

export interface PostgresTransaction {
  /** The server's clock, which all machines agree on, once the locks were held. */
  readonly now: number;
  /** Two reads with the same snapshot see the same data. A write has none. */
  readonly snapshot: string | undefined;
  /** Numbers of every type come as numbers, `bytea` as bytes, and all else as text. */
  query<Row>(sql: string, parameters: readonly PostgresValue[]): Promise<{ rows: Row[]; changes: number }>;
}
