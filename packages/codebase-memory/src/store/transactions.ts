import { setTimeout as sleep } from "node:timers/promises";
import { AmkError, type Reporter } from "@amk/core";
import { sqliteFault, type Database } from "@amk/core/sqlite";
import { LOOKUP_INDEXES } from "./schema.js";

const LOCK_POLL_MS = 25;
const LOCK_PATIENCE_MS = 15 * 60_000;

/** Runs `work` in one write transaction, which stays open while `work` waits. A dry run keeps nothing. */
export async function inWriteTransaction<Result>(
  database: Database,
  options: Reporter & { dryRun?: boolean },
  work: () => Promise<Result>,
): Promise<Result> {
  await takeWriteLock(database, options);
  try {
    const result = await work();
    database.exec(options.dryRun ? "ROLLBACK" : "COMMIT");
    return result;
  } catch (error) {
    database.rollBack();
    throw error;
  }
}

export function clearIndex(database: Database): void {
  const tables =
    "files facts symbols imports occurrences shared_names resolutions sketches requests former_outlines former_readings word_filters terms";
  for (const table of tables.split(" ")) database.exec(`DELETE FROM ${table}`);
  database.exec("DELETE FROM meta WHERE key NOT IN ('identity', 'callsChoice')");
}

export function createLookupIndexes(database: Database): void {
  database.exec(LOOKUP_INDEXES);
}

/** Waits without blocking the thread: the holder may be another engine in this very process. */
async function takeWriteLock(database: Database, { onProgress }: Reporter): Promise<void> {
  const timeout = database.query<{ timeout: number }>("PRAGMA busy_timeout").get()?.timeout ?? 0;
  database.exec("PRAGMA busy_timeout = 0; PRAGMA cache_size = -32000");
  try {
    for (const deadline = Date.now() + LOCK_PATIENCE_MS; Date.now() < deadline; await sleep(LOCK_POLL_MS)) {
      try {
        return database.exec("BEGIN IMMEDIATE");
      } catch (error) {
        if (sqliteFault(error) !== "busy") throw error;
        onProgress?.({ step: "Waiting for another amk", done: 0, total: 1 });
      }
    }
  } finally {
    database.exec(`PRAGMA busy_timeout = ${timeout}`);
  }
  throw new AmkError("index_busy", "Another process has been updating the index for 15 minutes.", {
    hint: "End that amk process; the index will not be harmed.",
  });
}
