import { setTimeout as sleep } from "node:timers/promises";
import type {
  Migration,
  PostgresConnection,
  PostgresTransaction,
  PostgresValue,
  TransactionOptions,
} from "@amk/core";
import { Client } from "./client.js";
import { damaged, explainFault, LOCK_TIMEOUT, ServerFault, unconfirmed } from "./faults.js";
import type { Loan } from "./pool.js";
import { cleaning, filing, newReceipt } from "./receipts.js";
import { assertKnown, locking, migrate, settings, type Format, type Schema } from "./schema.js";
import type { Statements } from "./statements.js";

/** What all the memories that use one store have in common. */
export interface Server {
  schema: Schema;
  statements: Statements;
  timeoutMs: number;
  /** A server that has answered may be restarting, and is waited for. Otherwise the URL is more likely wrong. */
  hasAnswered: boolean;
  /** Part of each snapshot, since a server that crashed may give a transaction's id again. */
  disconnections: number;
}

/** One call of `transaction`, over all its attempts. */
interface Job<Result> {
  locks: readonly string[] | undefined;
  waitMs: number;
  work(transaction: PostgresTransaction): Promise<Result>;
  receipt: string | undefined;
  /** The result of a write whose COMMIT has been sent and not answered. */
  inDoubt?: { result: Result };
}

interface Start extends Format {
  now: number;
  snapshot: string | null;
  /** 0 if an earlier attempt has been committed. */
  isDue: number;
}

/** No such schema, or no such table. */
const MISSING = ["3F000", "42P01"];
const STARTING_UP = "57P03";
const LONGEST_PAUSE_MS = 500;

class OutOfDate extends Error {}

export class Connection implements PostgresConnection {
  readonly #server: Server;
  readonly #loan: Loan;
  readonly #migrations: readonly Migration[];
  readonly #underWay = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  constructor(server: Server, loan: Loan, migrations: readonly Migration[]) {
    this.#server = server;
    this.#loan = loan;
    this.#migrations = migrations;
  }

  transaction<Result>(
    { locks, waitMs = Infinity }: TransactionOptions,
    work: (transaction: PostgresTransaction) => Promise<Result>,
  ): Promise<Result> {
    const receipt = locks && newReceipt();
    const running = this.#run({ locks, waitMs: Math.min(waitMs, this.#server.timeoutMs), work, receipt });
    this.#underWay.add(running);
    return running.finally(() => this.#underWay.delete(running));
  }

  close(): Promise<void> {
    return (this.#closing ??= Promise.allSettled(this.#underWay).then(() => this.#loan.end()));
  }

  async #run<Result>(job: Job<Result>): Promise<Result> {
    const server = this.#server;
    const deadline = performance.now() + job.waitMs;
    let migration: "unneeded" | "due" | "done" = "unneeded";
    for (let failures = 0; ;) {
      try {
        if (migration === "due") {
          await this.#using(job, Infinity, (client) => migrate(client, server.schema, this.#migrations));
          migration = "done";
        }
        return await this.#using(job, 2 * job.waitMs, (client) => this.#attempt(client, job));
      } catch (error) {
        if (error instanceof OutOfDate) {
          if (migration === "done") throw damaged(server.schema.store);
          migration = "due";
          continue;
        }
        if (!(error instanceof ServerFault)) throw error;
        if (server.statements.giveUpAfter(error)) continue;
        if (error.state === STARTING_UP) server.hasAnswered = true;
        if (error.isDisconnection) server.disconnections++;
        const mayPass =
          (error.isDisconnection && server.hasAnswered) || error.isConflict || error.state === LOCK_TIMEOUT;
        // A pool may hold connections that have dropped, so even a call that is late gets a second attempt.
        const isLate = performance.now() >= deadline && (failures > 0 || !error.isDisconnection);
        if (!mayPass || isLate) throw (job.inDoubt ? unconfirmed : explainFault)(error, server.schema.store);
        await sleep(Math.random() * Math.min(2 ** failures++, LONGEST_PAUSE_MS));
      }
    }
  }

  async #using<Result>(
    { waitMs }: Job<unknown>,
    answerWaitMs: number,
    use: (client: Client) => Promise<Result>,
  ): Promise<Result> {
    const client = await Client.from(this.#loan.pool, waitMs, answerWaitMs);
    this.#server.hasAnswered = true;
    try {
      return await use(client);
    } catch (error) {
      await client.rollBack();
      throw error;
    } finally {
      client.release();
    }
  }

  async #attempt<Result>(client: Client, job: Job<Result>): Promise<Result> {
    const { now, snapshot, isDue } = await this.#begin(client, job);
    if (!isDue && job.inDoubt) {
      await client.rollBack();
      return job.inDoubt.result;
    }
    job.inDoubt = undefined;

    const { statements } = this.#server;
    const result = await job.work({
      now,
      snapshot: snapshot === null ? undefined : `${this.#server.disconnections} ${snapshot}`,
      async query<Row>(text: string, parameters: readonly PostgresValue[]) {
        const { rows, rowCount } = await client.query<Row>(
          text,
          parameters,
          statements.nameOf(text, parameters),
        );
        return { rows, changes: rowCount ?? 0 };
      },
    });
    if (job.receipt) job.inDoubt = { result };
    // If the work has swallowed a fault, the server answers a COMMIT by rolling back.
    if ((await client.query("COMMIT")).command !== "COMMIT") throw new Error("The transaction had failed.");
    return result;
  }

  /** All in one round trip. */
  async #begin(client: Client, { locks = [], waitMs, receipt }: Job<unknown>): Promise<Start> {
    const { schema } = this.#server;
    const state = `version, oldest, floor(extract(epoch FROM clock_timestamp()) * 1000) AS now`;
    const statements = [
      // A write's statements see all that the lock's earlier holders have committed.
      `BEGIN ISOLATION LEVEL ${receipt ? "READ COMMITTED" : "REPEATABLE READ READ ONLY"}`,
      ...settings(schema, waitMs),
      `LOCK TABLE ${schema.name}.amk_format IN ACCESS SHARE MODE`,
      ...(receipt
        ? [
            "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'",
            ...locking(schema, locks),
            ...cleaning(),
            `WITH filed AS (${filing(receipt)})
             SELECT ${state}, NULL AS snapshot, (SELECT count(*) FROM filed) AS "isDue" FROM amk_format`,
          ]
        : [`SELECT ${state}, pg_current_snapshot() AS snapshot, 1 AS "isDue" FROM amk_format`]),
    ];
    const { rows } = await client.query<Start>(statements.join("; ")).catch((error: unknown) => {
      throw error instanceof ServerFault && MISSING.includes(error.state ?? "") ? new OutOfDate() : error;
    });
    const [start] = rows;
    if (!start || start.version < this.#migrations.length) throw new OutOfDate();
    assertKnown(schema, start, this.#migrations);
    return start;
  }
}
