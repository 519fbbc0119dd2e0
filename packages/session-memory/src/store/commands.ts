import type { Database, SqlValue } from "@amk/core/sqlite";
import type { CommandRecord, Fix } from "../command.js";
import { isoTime } from "../time.js";
import { comparable } from "./erase.js";
import { whereClause, type Conditions } from "./filters.js";
import { markIdForgotten, wasIdForgotten } from "./identity.js";
import type { Snapshot } from "./rows.js";
import { insertRow, tablesOf } from "./tables.js";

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

function select(database: Database, clause: string, ...parameters: SqlValue[]): StoredCommand[] {
  const rows = database.query<Row>(`SELECT * FROM commands WHERE ${clause}`).all(...parameters);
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
export function insertCommand(
  database: Database,
  namespace: string,
  record: CommandRecord,
  snapshot?: Snapshot,
): "added" | "present" | "forgotten" {
  if (wasIdForgotten(database, { namespace, id: record.id })) return "forgotten";
  const seq = insertRow(database, "commands", {
    ...record,
    namespace,
    at: Date.parse(record.at),
    purposes: JSON.stringify(record.purposes),
    files: JSON.stringify(record.files),
    fix: record.fix && JSON.stringify(record.fix),
    snapshot: snapshot ? JSON.stringify(snapshot) : null,
  });
  return seq === undefined ? "present" : "added";
}

export function setFix(database: Database, namespace: string, id: string, fix: Fix): void {
  database
    .query("UPDATE commands SET fix = ?, snapshot = NULL WHERE namespace = ? AND id = ? AND fix IS NULL")
    .run(JSON.stringify(fix), namespace, id);
}

/** The mended failures with this signature, latest first. */
export function fixedCommands(database: Database, namespace: string, signature: string): StoredCommand[] {
  const clause = "signature = ? AND namespace = ? AND fix IS NOT NULL ORDER BY at DESC, seq DESC LIMIT 50";
  return select(database, clause, signature, namespace);
}

/** A conversation's commands in order, from its first failure after `since` that has not been mended. */
export function commandsSinceOpenFailure(
  database: Database,
  namespace: string,
  session: string,
  since: number,
): StoredCommand[] {
  const own = "namespace = ?1 AND session = ?2 AND at >= ?3";
  const first = `SELECT min(seq) FROM commands WHERE ${own} AND signature IS NOT NULL AND fix IS NULL`;
  return select(database, `${own} AND seq >= (${first}) ORDER BY seq`, namespace, session, since);
}

/** The latest run, for each outcome, of each command that builds, tests or checks. Latest first. */
export function purposefulCommands(database: Database, namespace: string): StoredCommand[] {
  const latest = `SELECT max(seq) FROM commands WHERE namespace = ? AND purposes <> '[]' AND outcome <> 'unknown'
    GROUP BY folder, command, outcome`;
  return select(database, `seq IN (${latest}) ORDER BY at DESC, seq DESC LIMIT 500`, namespace);
}

// Among the offers, a command has the negative of its number, which no entry has.
export function wasFixOffered(database: Database, namespace: string, session: string, seq: number): boolean {
  const offered = database.query("SELECT 1 FROM offers WHERE namespace = ? AND session = ? AND seq = ?");
  return offered.get(namespace, session, -seq) !== undefined;
}

export function markFixOffered(database: Database, namespace: string, session: string, seq: number): void {
  insertRow(database, "offers", { namespace, session, seq: -seq, at: Date.now() });
}

/** The commands that meet `conditions` and hold `phrase`, oldest first. A command has no kind, speaker, tags, key or metadata. */
export function findCommands(database: Database, conditions: Conditions, phrase?: string): StoredCommand[] {
  const { namespace, ids, session, branch, since = -Infinity, until = Infinity, ...others } = conditions;
  if (whereClause({ namespace, ...others }).narrows || !hasCommands(database)) return [];
  return select(database, "namespace = ? ORDER BY at, seq", namespace).filter((stored) => {
    const { record } = stored;
    const at = Date.parse(record.at);
    return (
      at >= since &&
      at <= until &&
      (ids === undefined || ids.includes(record.id)) &&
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

/** Deletes commands for good. Follow it with `scrub`, outside the transaction. */
export function forgetCommands(database: Database, commands: readonly StoredCommand[]): void {
  for (const { seq, namespace, record } of commands) {
    markIdForgotten(database, { namespace, id: record.id });
    database.query("DELETE FROM commands WHERE seq = ?").run(seq);
    // The fix of an earlier failure may quote it.
    const earlier = "namespace = ? AND session = ? AND seq < ? AND fix IS NOT NULL";
    for (const {
      seq: fixed,
      record: { fix },
    } of select(database, earlier, namespace, record.session, seq)) {
      const isOthers = (quote: string) =>
        !quote.split(/ && | \(in /).some((step) => record.command.includes(step));
      const instead = fix?.instead && isOthers(fix.instead) ? fix.instead : null;
      const rest = { ...fix, commands: fix?.commands.filter(isOthers), instead };
      database.query("UPDATE commands SET fix = ? WHERE seq = ?").run(JSON.stringify(rest), fixed);
    }
  }
  if (commands.length > 0) database.exec("INSERT INTO pending_scrubs DEFAULT VALUES");
}

function prunable(maxCount: number): string {
  const limit = Math.min(maxCount, MAX_OF_A_SORT);
  const surplus = SORTS.map((sort) => {
    const newest = `SELECT seq FROM commands WHERE namespace = ?1 AND ${sort} ORDER BY seq DESC LIMIT 1 OFFSET ${limit}`;
    return `(${sort} AND seq <= (${newest}))`;
  });
  return `FROM commands WHERE namespace = ?1 AND (at < ?2 OR ${surplus.join(" OR ")})`;
}

/** Removes the commands from before `cutoff`, and the oldest of each sort beyond `maxCount`. Returns their number. */
export function pruneCommands(
  database: Database,
  namespace: string,
  maxCount: number,
  cutoff: number,
): number {
  return database.query(`DELETE ${prunable(maxCount)}`).run(namespace, cutoff).changes;
}

export function countPrunableCommands(
  database: Database,
  namespace: string,
  maxCount: number,
  cutoff: number,
): number {
  return (
    database.query<{ count: number }>(`SELECT count(*) AS count ${prunable(maxCount)}`).get(namespace, cutoff)
      ?.count ?? 0
  );
}

/** Adds the commands of `source`, and the fixes that only it has learnt. */
export function mergeCommands(source: Database, target: Database): void {
  for (const { namespace, record, snapshot } of allCommands(source)) {
    insertCommand(target, namespace, record, snapshot);
    if (record.fix) setFix(target, namespace, record.id, record.fix);
  }
}

export function allCommands(database: Database): StoredCommand[] {
  return hasCommands(database) ? select(database, "TRUE ORDER BY seq") : [];
}

/** A store of an earlier version is read as it is. */
function hasCommands(database: Database): boolean {
  return tablesOf(database).includes("commands");
}
