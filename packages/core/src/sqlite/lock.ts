import { setTimeout as sleep } from "node:timers/promises";
import { AmkError } from "../errors.js";
import { openDatabase, type Database } from "./database.js";
import { sqliteFault } from "./faults.js";

export interface LockOptions {
  /** How long to wait for another holder. Defaults to 30 seconds. */
  timeoutMs?: number;
  /** Told once, if there is another holder. */
  onWait?: () => void;
  /** Ends the wait. */
  signal?: AbortSignal;
}

const LONGEST_PAUSE_MS = 200;

/**
 * Runs `work` while no other caller, in any process, holds the lock at `path`. The lock is an empty database's
 * write lock: Node has no other that the system releases when its holder dies, so none is ever stale.
 */
export async function withLock<Result>(
  path: string,
  work: () => Result | Promise<Result>,
  options: LockOptions = {},
): Promise<Result> {
  const holder = await acquire(path, options);
  try {
    return await work();
  } finally {
    holder.rollBack();
    holder.close();
  }
}

async function acquire(path: string, { timeoutMs = 30_000, onWait, signal }: LockOptions): Promise<Database> {
  const deadline = Date.now() + timeoutMs;
  for (let attempt = 1; ; attempt++) {
    const holder = tryToAcquire(path);
    if (holder) return holder;
    if (Date.now() >= deadline) {
      throw new AmkError("store_busy", `Another process has held ${path} for ${timeoutMs / 1000} seconds.`, {
        hint: "Let it finish, or end it, and try again.",
      });
    }
    if (attempt === 1) onWait?.();
    await sleep(Math.random() * Math.min(4 * attempt, LONGEST_PAUSE_MS), undefined, { signal });
  }
}

function tryToAcquire(path: string): Database | undefined {
  let database: Database | undefined;
  try {
    database = openDatabase(path, { busyTimeoutMs: 0 });
    database.exec("BEGIN IMMEDIATE");
    return database;
  } catch (error) {
    database?.close();
    if (sqliteFault(error) === "busy") return undefined;
    throw error;
  }
}
