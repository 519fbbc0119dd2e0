import { DAY_MS, daysBefore } from "../time.js";
import { selectNumbers, type Database } from "./database.js";
import { deleteEntries } from "./erase.js";
import { cutoffOf, turnsOf, type Caps, type Retention } from "./retention.js";
import { GREATEST, indexedBy, sql, type Sql } from "./sql.js";

/** A conversation that resumes after this long may as well be reminded again. */
const OFFER_LIFETIME_MS = 30 * DAY_MS;

/** Leaves out the turns that the user tagged, marked helpful, or imported within the cap on age. */
function unprotectedTurns(namespace: string, cutoff: number): Sql {
  return sql`${turnsOf(namespace)}
    AND seq NOT IN (SELECT seq FROM entries ${indexedBy("entries_tagged")} WHERE namespace = ${namespace} AND tags <> '[]')
    AND seq NOT IN (
      SELECT seq FROM entries ${indexedBy("entries_judged")}
      WHERE namespace = ${namespace} AND helpful + misleading + outdated > 0 AND helpful > 0)
    AND seq NOT IN (
      SELECT seq FROM arrivals CROSS JOIN entries
      WHERE arrivals.namespace = ${namespace} AND arrivals.at >= ${cutoff}
        AND entries.namespace = arrivals.namespace AND entries.id = arrivals.id)`;
}

/** The turns that `session prune` would remove, oldest first. */
export function selectPrunable(database: Database, namespace: string, caps: Caps): Promise<number[]> {
  const cutoff = daysBefore(Date.now(), caps.maxAgeDays);
  return selectExcess(database, turnsOf(namespace), namespace, caps.maxTurns, cutoff);
}

/** Removes every turn beyond `caps`, and returns the `seq` of each. */
export async function pruneTurns(database: Database, namespace: string, caps: Caps): Promise<number[]> {
  return removeTurns(database, namespace, await selectPrunable(database, namespace, caps));
}

/** The pruning that hooks do. Protected turns stay, and do not push others out. Returns what it removed. */
export async function keepWithinCaps(
  database: Database,
  namespace: string,
  retention: Retention,
): Promise<number[]> {
  const cutoff = cutoffOf(retention);
  const select = (maxTurns: number) =>
    selectExcess(database, unprotectedTurns(namespace, cutoff), namespace, maxTurns, cutoff);
  const { maxTurns } = retention;
  if ((await select(maxTurns)).length === 0) return [];
  // Pruning reads a whole segment of the search index, so a full store sheds a hundredth of its turns at a time.
  return removeTurns(database, namespace, await select(maxTurns - Math.floor(maxTurns / 100)));
}

function selectExcess(
  database: Database,
  turns: Sql,
  namespace: string,
  maxTurns: number,
  cutoff: number,
): Promise<number[]> {
  // Counting all turns reads only an index, so it comes before the slower count that leaves some out.
  const surplus = sql`CASE WHEN (SELECT count(*) FROM ${turnsOf(namespace)}) > ${maxTurns}
    THEN (SELECT count(*) FROM ${turns}) - ${maxTurns} ELSE 0 END`;
  const excess = sql`${GREATEST}((SELECT count(*) FROM ${turns} AND at < ${cutoff}), ${surplus})`;
  return selectNumbers(database, sql`SELECT seq FROM ${turns} ORDER BY at, seq LIMIT ${excess}`);
}

async function removeTurns(database: Database, namespace: string, seqs: number[]): Promise<number[]> {
  await deleteEntries(database, namespace, seqs);
  await database.run(
    sql`DELETE FROM offers WHERE namespace = ${namespace} AND at < ${Date.now() - OFFER_LIFETIME_MS}`,
  );
  return seqs;
}
