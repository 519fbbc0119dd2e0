// What hooks and briefs ask about a conversation's turns.
import type { EntryKind } from "../entry.js";
import { exists, selectOne, updateRows, type Database } from "./database.js";
import { inSession } from "./filters.js";
import { selectEntries, type Snapshot, type Stored } from "./rows.js";
import { raw, sql, unindexed } from "./sql.js";

const IS_TURN = sql`${unindexed("kind")} NOT IN ('fact', 'rule')`;

export function hasEntries(database: Database, namespace: string, session: string): Promise<boolean> {
  return exists(database, sql`SELECT 1 FROM entries WHERE ${inSession(namespace, session)} LIMIT 1`);
}

/** What has not been revised, oldest first. */
export function currentEntries(database: Database, namespace: string, session: string): Promise<Stored[]> {
  return selectEntries(
    database,
    sql`${inSession(namespace, session)} AND successor IS NULL ORDER BY at, seq`,
  );
}

/** The turn that was written last in a conversation. */
export async function lastTurnOf(
  database: Database,
  namespace: string,
  session: string | null,
): Promise<Stored | undefined> {
  const last = sql`SELECT max(seq + 0) FROM entries WHERE ${inSession(namespace, session)} AND ${IS_TURN}`;
  return (await selectEntries(database, sql`seq = (${last})`))[0];
}

/** The turn that was written last in any conversation. */
export async function lastTurn(database: Database, namespace: string): Promise<Stored | undefined> {
  return (
    await selectEntries(database, sql`namespace = ${namespace} AND ${IS_TURN} ORDER BY seq DESC LIMIT 1`)
  )[0];
}

export interface TurnSearch {
  namespace: string;
  branch: string | null;
  order: "ASC" | "DESC";
  /** Only the turns of this kind in this conversation, and none that has been revised. */
  within?: { session: string; kind: EntryKind };
}

/** A branch's turn that comes after `skipped` others, in order of time. */
export async function turnOnBranch(
  database: Database,
  { namespace, branch, order, within }: TurnSearch,
  skipped: number,
): Promise<Stored | undefined> {
  const place = within
    ? sql`${inSession(namespace, within.session)} AND ${unindexed("kind")} = ${within.kind} AND successor IS NULL`
    : sql`namespace = ${namespace} AND ${IS_TURN}`;
  const clause = sql`${place} AND branch IS NOT DISTINCT FROM ${branch}
    ORDER BY at ${raw(order)}, seq ${raw(order)} LIMIT 1 OFFSET ${skipped}`;
  return (await selectEntries(database, clause))[0];
}

/** The worktree as a conversation left it. */
export async function snapshotOf(
  database: Database,
  namespace: string,
  session: string,
): Promise<Snapshot | undefined> {
  const select = sql`SELECT snapshot FROM sessions WHERE namespace = ${namespace} AND name = ${session}`;
  const snapshot = (await selectOne<{ snapshot: string | null }>(database, select))?.snapshot;
  return snapshot ? JSON.parse(snapshot) : undefined;
}

export async function setSnapshot(
  database: Database,
  namespace: string,
  session: string,
  snapshot: Snapshot | undefined,
): Promise<void> {
  const row = { snapshot: snapshot ? JSON.stringify(snapshot) : null };
  await updateRows(database, "sessions", row, sql`namespace = ${namespace} AND name = ${session}`);
}
