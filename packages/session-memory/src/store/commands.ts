import type { CommandRecord, Fix } from "../command.js";
import { isoTime } from "../time.js";
import { count, inBatches, insertNew, updateRows, type Database } from "./database.js";
import { comparable, markErased } from "./erase.js";
import { narrows, type Conditions } from "./filters.js";
import { markIdsForgotten, wasIdForgotten } from "./identity.js";
import type { Snapshot } from "./rows.js";
import { among, joined, NOTHING, raw, sql, type Sql } from "./sql.js";

export interface StoredCommand {
  seq: number;
  namespace: string;
  record: CommandRecord;
  /** The worktree at a failure, until that is mended. */
  snapshot: Snapshot | undefined;
}

interface Row extends Omit<CommandRecord, "at" | "purposes" | "files" | "fix"> {
  seq: number;
  namespace: string;
  at: number;
  purposes: string;
  files: string;
  fix: string | null;
  snapshot: string | null;
}

/** How many commands stay of each sort: fixes, builds and tests, and the rest. Looking around must not push out a fix. */
const MAX_OF_A_SORT = 2_000;
const SORTS = ["fix IS NOT NULL", "fix IS NULL AND purposes <> '[]'", "fix IS NULL AND purposes = '[]'"];

async function select(database: Database, clause: Sql): Promise<StoredCommand[]> {
  // A store of an earlier version is read as it is.
  if (database.version < 3) return [];
  const rows = await database.all<Row>(sql`SELECT * FROM commands WHERE ${clause}`);
  return rows.map(({ seq, namespace, snapshot, ...row }) => ({
    seq,
    namespace,
    snapshot: snapshot === null ? undefined : JSON.parse(snapshot),
    record: {
      ...row,
      at: isoTime(row.at),
      purposes: JSON.parse(row.purposes),
      files: JSON.parse(row.files),
      fix: row.fix === null ? null : JSON.parse(row.fix),
    },
  }));
}

/** Does nothing for a command that is there already, or was forgotten. */
export async function insertCommand(
  database: Database,
  namespace: string,
  record: CommandRecord,
  snapshot?: Snapshot,
): Promise<"added" | "present" | "forgotten"> {
  if (await wasIdForgotten(database, { namespace, id: record.id })) return "forgotten";
  const isNew = await insertNew(database, "commands", {
    ...record,
    namespace,
    at: Date.parse(record.at),
    purposes: JSON.stringify(record.purposes),
    files: JSON.stringify(record.files),
    fix: record.fix && JSON.stringify(record.fix),
    snapshot: snapshot ? JSON.stringify(snapshot) : null,
  });
  return isNew ? "added" : "present";
}

export async function setFix(database: Database, namespace: string, id: string, fix: Fix): Promise<void> {
  const unmended = sql`namespace = ${namespace} AND id = ${id} AND fix IS NULL`;
  await updateRows(database, "commands", { fix: JSON.stringify(fix), snapshot: null }, unmended);
}

/** The mended failures with this signature, latest first. */
export function fixedCommands(
  database: Database,
  namespace: string,
  signature: string,
): Promise<StoredCommand[]> {
  return select(
    database,
    sql`signature = ${signature} AND namespace = ${namespace} AND fix IS NOT NULL ORDER BY at DESC, seq DESC LIMIT 50`,
  );
}

/** A conversation's commands in order, from its first failure after `since` that has not been mended. */
export function commandsSinceOpenFailure(
  database: Database,
  namespace: string,
  session: string,
  since: number,
): Promise<StoredCommand[]> {
  const own = inSessionSince(namespace, session, since);
  const first = sql`SELECT min(seq) FROM commands WHERE ${own} AND signature IS NOT NULL AND fix IS NULL`;
  return select(database, sql`${own} AND seq >= (${first}) ORDER BY seq`);
}

/** A conversation's commands after `since`, in order. */
export function commandsSince(
  database: Database,
  namespace: string,
  session: string,
  since: number,
): Promise<StoredCommand[]> {
  return select(database, sql`${inSessionSince(namespace, session, since)} ORDER BY seq`);
}

const inSessionSince = (namespace: string, session: string, since: number) =>
  sql`namespace = ${namespace} AND session = ${session} AND at >= ${since}`;

/** The latest run, for each outcome, of each command that builds, tests or checks. Latest first. */
export function purposefulCommands(database: Database, namespace: string): Promise<StoredCommand[]> {
  const latest = sql`SELECT max(seq) FROM commands
    WHERE namespace = ${namespace} AND purposes <> '[]' AND outcome <> 'unknown' GROUP BY folder, command, outcome`;
  return select(database, sql`seq IN (${latest}) ORDER BY at DESC, seq DESC LIMIT 500`);
}

/** The commands that meet `conditions` and hold `phrase`, oldest first. A command has no kind, speaker, tags, key or metadata. */
export async function findCommands(
  database: Database,
  conditions: Conditions,
  phrase?: string,
): Promise<StoredCommand[]> {
  const { namespace, ids, session, branch, since = -Infinity, until = Infinity, ...others } = conditions;
  if (narrows({ namespace, ...others })) return [];
  const named = ids ? sql`AND id ${among(ids)}` : NOTHING;
  const commands = await select(database, sql`namespace = ${namespace} ${named} ORDER BY at, seq`);
  return commands.filter((stored) => {
    const { record } = stored;
    const at = Date.parse(record.at);
    return (
      at >= since &&
      at <= until &&
      (branch === undefined || record.branch === branch) &&
      (session === undefined || `${record.session}/`.startsWith(`${session}/`)) &&
      (phrase === undefined || textsOf(stored).some((text) => comparable(text).includes(comparable(phrase))))
    );
  });
}

function textsOf({ record: { command, folder, error, files, fix }, snapshot }: StoredCommand): string[] {
  const fixed = fix ? [...fix.files, ...fix.commands, fix.instead ?? ""] : [];
  return [command, folder, error ?? "", ...files, ...fixed, ...(snapshot?.edits.map(([path]) => path) ?? [])];
}

/** Deletes commands for good. Follow it with a scrub, outside the transaction. */
export async function forgetCommands(database: Database, commands: readonly StoredCommand[]): Promise<void> {
  if (commands.length === 0) return;
  await markErased(database);
  for (const batch of inBatches(commands)) {
    await markIdsForgotten(
      database,
      batch.map(({ namespace, record }) => ({ namespace, id: record.id })),
    );
    await database.run(sql`DELETE FROM commands WHERE seq ${among(batch.map(({ seq }) => seq))}`);
  }
  for (const command of commands) await unquote(database, command);
}

/** The fix of an earlier failure may quote a command. */
async function unquote(database: Database, { seq, namespace, record }: StoredCommand): Promise<void> {
  const isOthers = (quote: string) =>
    !quote.split(/ && | \(in /).some((step) => record.command.includes(step));
  const earlier = sql`namespace = ${namespace} AND session = ${record.session} AND seq < ${seq} AND fix IS NOT NULL`;
  for (const fixed of await select(database, earlier)) {
    const { fix } = fixed.record;
    const instead = fix?.instead && isOthers(fix.instead) ? fix.instead : null;
    const rest = { ...fix, commands: fix?.commands.filter(isOthers), instead };
    await updateRows(database, "commands", { fix: JSON.stringify(rest) }, sql`seq = ${fixed.seq}`);
  }
}

function prunable(namespace: string, maxCount: number, cutoff: number): Sql {
  const own = sql`commands WHERE namespace = ${namespace}`;
  const surplus = SORTS.map(raw).map((sort) => {
    const newest = sql`SELECT seq FROM ${own} AND ${sort} ORDER BY seq DESC LIMIT 1 OFFSET ${Math.min(maxCount, MAX_OF_A_SORT)}`;
    return sql`(${sort} AND seq <= (${newest}))`;
  });
  return sql`${own} AND (at < ${cutoff} OR ${joined(surplus, " OR ")})`;
}

/** Removes the commands from before `cutoff`, and the oldest of each sort beyond `maxCount`. Returns their number. */
export function pruneCommands(
  database: Database,
  namespace: string,
  maxCount: number,
  cutoff: number,
): Promise<number> {
  return database.run(sql`DELETE FROM ${prunable(namespace, maxCount, cutoff)}`);
}

export function countPrunableCommands(
  database: Database,
  namespace: string,
  maxCount: number,
  cutoff: number,
): Promise<number> {
  return count(database, prunable(namespace, maxCount, cutoff));
}

export function allCommands(database: Database): Promise<StoredCommand[]> {
  return select(database, sql`TRUE ORDER BY seq`);
}
