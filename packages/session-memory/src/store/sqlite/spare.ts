import { selectNumber } from "../database.js";
import type { StoreLocation } from "../location.js";
import { sql } from "../sql.js";
import type { Work } from "../store.js";
import { Connection } from "./connection.js";
import type { SqliteFile } from "./file.js";
import { mergeEntriesAfter } from "./merge.js";

const LOCK_WAIT_MS = 10_000;

/** Runs `work`, and copies the entries that it adds to the store at `spare`. Call it in a write transaction. */
export async function withSpareCopy<Result>(
  file: SqliteFile,
  spare: StoreLocation,
  work: Work<Result>,
): Promise<Result> {
  const last = (await selectNumber(file, sql`SELECT max(seq) FROM entries`)) ?? 0;
  const result = await work(file);
  const copy = await Connection.open(spare, { lockWaitMs: LOCK_WAIT_MS });
  try {
    await copy.file.write((target) => mergeEntriesAfter(file, target, last), LOCK_WAIT_MS);
  } finally {
    copy.release();
  }
  return result;
}
