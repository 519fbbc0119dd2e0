import type { Database } from "@amk/core/sqlite";
import { DAY_MS } from "../time.js";
import { deleteEntries } from "./erase.js";
import { cutoffOf, TURNS, type Caps, type Retention } from "./retention.js";
import { selectNumbers } from "./rows.js";

/** A conversation that resumes after this long may as well be reminded again. */
const OFFER_LIFETIME_MS = 30 * DAY_MS;

/** Leaves out the turns that the user tagged, marked helpful, or imported within the cap on age. */
const UNPROTECTED_TURNS = `${TURNS}
  AND seq NOT IN (SELECT seq FROM entries INDEXED BY entries_tagged WHERE namespace = ?1 AND tags <> '[]')
  AND seq NOT IN (
    SELECT seq FROM entries INDEXED BY entries_judged
    WHERE namespace = ?1 AND helpful + misleading + outdated > 0 AND helpful > 0)
  AND seq NOT IN (
    SELECT seq FROM arrivals CROSS JOIN entries USING (namespace, id) WHERE namespace = ?1 AND arrivals.at >= ?2)`;

/** The turns that `session prune` would remove, oldest first. */
export function selectPrunable(database: Database, namespace: string, caps: Caps): number[] {
  return selectExcess(database, TURNS, namespace, caps.maxTurns, Date.now() - caps.maxAgeDays * DAY_MS);
}

/** Removes every turn beyond `caps`, and returns the `seq` of each. */
export function pruneTurns(database: Database, namespace: string, caps: Caps): number[] {
  return removeTurns(database, selectPrunable(database, namespace, caps));
}

/** The pruning that hooks do. Protected turns stay, and do not push others out. Returns what it removed. */
export function keepWithinCaps(database: Database, namespace: string, retention: Retention): number[] {
  const select = (maxTurns: number) =>
    selectExcess(database, UNPROTECTED_TURNS, namespace, maxTurns, cutoffOf(retention));
  const { maxTurns } = retention;
  if (select(maxTurns).length === 0) return [];
  // Pruning rewrites a segment of the search index, so a full store sheds a hundredth of its turns at a time.
  return removeTurns(database, select(maxTurns - Math.floor(maxTurns / 100)));
}

function selectExcess(
  database: Database,
  turns: string,
  namespace: string,
  maxTurns: number,
  cutoff: number,
): number[] {
  // Counting all turns reads only an index, so it comes before the slower count that leaves some out.
  const surplus = `iif((SELECT count(*) ${TURNS}) > ?3, (SELECT count(*) ${turns}) - ?3, 0)`;
  const excess = `max((SELECT count(*) ${turns} AND at < ?2), ${surplus})`;
  const oldest = `SELECT seq ${turns} ORDER BY at, seq LIMIT ${excess}`;
  return selectNumbers(database, oldest, namespace, cutoff, maxTurns);
}

function removeTurns(database: Database, seqs: number[]): number[] {
  deleteEntries(database, seqs);
  database.query("DELETE FROM offers WHERE at < ?").run(Date.now() - OFFER_LIFETIME_MS);
  return seqs;
}
