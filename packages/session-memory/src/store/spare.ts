import type { Database } from "@amk/core/sqlite";
import { Connection } from "./connection.js";
import type { StoreLocation } from "./location.js";
import { mergeEntriesAfter } from "./merge.js";
import { selectNumbers } from "./rows.js";

/** Runs `work`, and copies the entries that it adds to the store at `spare`. Call it in a write transaction. */
export function withSpareCopy<Result>(
  database: Database,
  spare: StoreLocation,
  work: (database: Database) => Result,
): Result {
  const [last = 0] = selectNumbers(database, "SELECT coalesce(max(seq), 0) FROM entries");
  const result = work(database);
  const copy = new Connection(spare, {});
  try {
    copy.database.write(() => mergeEntriesAfter(database, copy.database, last));
  } finally {
    copy.release();
  }
  return result;
}
