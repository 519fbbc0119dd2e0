import { linkSuccessor } from "./amend.js";
import type { Database } from "./database.js";
import { selectEntries, type Stored } from "./rows.js";
import { amongFew, sql } from "./sql.js";

/** The current facts under `key`, oldest first. There is one at most, except in the middle of a write. */
export function holdersOf(database: Database, namespace: string, key: string): Promise<Stored[]> {
  const keyed = sql`SELECT seq FROM entry_keys WHERE namespace = ${namespace} AND key = ${key}`;
  return selectEntries(database, sql`seq ${amongFew(keyed)} AND successor IS NULL ORDER BY at, seq`);
}

/** After a merge or an import, leaves each of `keys` to the latest of its facts. */
export async function settleKeys(
  database: Database,
  namespace: string,
  keys: Iterable<string>,
): Promise<void> {
  for (const key of new Set(keys)) {
    const holders = await holdersOf(database, namespace, key);
    const latest = holders.pop();
    if (latest) for (const { seq } of holders) await linkSuccessor(database, seq, latest.seq);
  }
}
