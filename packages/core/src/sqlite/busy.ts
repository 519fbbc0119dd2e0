import { setTimeout as sleep } from "node:timers/promises";
import { isAmkError } from "../errors.js";
import { sqliteFault } from "./faults.js";

const LONGEST_PAUSE_MS = 16;

function isBusy(error: unknown): boolean {
  if (!isAmkError(error)) return sqliteFault(error) === "busy";
  return sqliteFault(error.cause) === "busy";
}

/**
 * Repeats `attempt` while another process holds a lock that it needs, for up to `waitMs`. SQLite's own waiting blocks
 * the event loop, so this is for a connection whose busy timeout is zero.
 */
export async function whileBusy<Result>(
  waitMs: number,
  attempt: () => Result | Promise<Result>,
): Promise<Result> {
  // Not `performance`, which would cost each hook a few milliseconds to load.
  const deadline = process.uptime() + waitMs / 1000;
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!isBusy(error) || process.uptime() >= deadline) throw error;
      await sleep(Math.random() * Math.min(failures, LONGEST_PAUSE_MS));
    }
  }
}
