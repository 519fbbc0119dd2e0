import pg from "pg";

/** The part of a `pg.Pool` that amk uses. */
export interface Pool {
  connect(): Promise<PoolClient>;
  on(event: "error", listener: () => void): unknown;
  off(event: "error", listener: () => void): unknown;
}

export interface PoolClient {
  query(config: {
    text: string;
    values?: unknown[];
    name?: string;
  }): Promise<Answer<never> | Answer<never>[]>;
  /** With `true`, the connection is closed and not used again. */
  release(isBroken?: boolean): void;
  on(event: "error", listener: () => void): unknown;
  off(event: "error", listener: () => void): unknown;
}

export interface Answer<Row> {
  command: string;
  rowCount: number | null;
  rows: Row[];
}

/** A pool for as long as one memory is open. */
export interface Loan {
  pool: Pool;
  end(): Promise<void>;
}

/** `pg` reports a dropped connection as an event too, which would end the process if nothing listened. */
export const ignoreEvent = (): void => {};

/** The user's own pool, which stays open. */
export function lendGiven(pool: Pool): () => Loan {
  return lendShared(() => ({ pool, end: async () => {} }));
}

/** A pool of amk's own, which is open while any memory is. */
export function lendOwn(connectionString: string, timeoutMs: number): () => Loan {
  return lendShared(() => {
    const pool = new pg.Pool({
      connectionString,
      fallback_application_name: "amk",
      connectionTimeoutMillis: timeoutMs,
      keepAlive: true,
      allowExitOnIdle: true,
    });
    return { pool, end: () => pool.end() };
  });
}

function lendShared(open: () => Loan): () => Loan {
  let shared: Loan | undefined;
  let borrowers = 0;
  return () => {
    const loan = (shared ??= open());
    if (borrowers++ === 0) loan.pool.on("error", ignoreEvent);
    return {
      pool: loan.pool,
      async end() {
        if (--borrowers > 0) return;
        shared = undefined;
        await loan.end();
        loan.pool.off("error", ignoreEvent);
      },
    };
  };
}
