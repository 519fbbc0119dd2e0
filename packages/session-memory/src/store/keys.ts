import type { Database } from "@amk/core/sqlite";
import { linkSuccessor } from "./amend.js";
import { selectEntries, type Stored } from "./rows.js";

/** The current facts under `key`, oldest first. There is one at most, except in the middle of a write. */
export function holdersOf(database: Database, namespace: string, key: string): Stored[] {
  const keyed = "SELECT seq FROM entry_keys WHERE namespace = ? AND key = ?";
  return selectEntries(database, `seq IN (${keyed}) AND successor IS NULL ORDER BY at, seq`, namespace, key);
}

/** After a merge or an import, leaves each of `keys` to the latest of its facts. */
export function settleKeys(database: Database, namespace: string, keys: Iterable<string>): void {
  for (const key of new Set(keys)) {
    const holders = holdersOf(database, namespace, key);
    const latest = holders.pop();
    if (latest) for (const { seq } of holders) linkSuccessor(database, seq, latest.seq);
  }
}
