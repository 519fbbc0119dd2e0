import { clip, oneLine, type Page } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import type { Entry, SessionSummary, Stats } from "../entry.js";
import { isoTime } from "../time.js";
import { whereClause, type Conditions } from "./filters.js";
import { selectEntries, selectNumbers } from "./rows.js";

interface Window {
  limit: number;
  offset: number;
}

const IS_CURRENT = "+successor IS NULL AND seq NOT IN (SELECT seq FROM expiries WHERE at < ?)";

export function listEntries(
  database: Database,
  request: Conditions & Window & { order: "oldest" | "newest"; current?: boolean },
): Page<Entry> {
  const { order, current = order === "newest" } = request;
  let { sql, parameters } = whereClause(request);
  if (current) [sql, parameters] = [`${sql} AND ${IS_CURRENT}`, [...parameters, Date.now()]];
  const [total = 0] = selectNumbers(database, `SELECT count(*) FROM entries WHERE ${sql}`, ...parameters);
  const sorted = order === "newest" ? "ORDER BY at DESC, seq DESC" : "ORDER BY at, seq";
  // The page is chosen first, so that no other entry's metadata is read.
  const clause = `seq IN (SELECT seq FROM entries WHERE ${sql} ${sorted} LIMIT ? OFFSET ?) ${sorted}`;
  const stored = selectEntries(database, clause, ...parameters, request.limit, request.offset);
  return { items: stored.map(({ entry }) => entry), total };
}

const OPENING_LENGTH = 160;

/** Latest first. */
export function listSessions(
  database: Database,
  { namespace, branch, since, limit, offset }: Conditions & Window,
): Page<SessionSummary> {
  const matching = `
    FROM sessions WHERE namespace = ?1 AND last_at >= ifnull(?2, last_at)
      AND (?3 IS NULL OR EXISTS (SELECT 1 FROM entries WHERE session_key = key AND branch = ?3))`;
  const parameters = [namespace, since ?? null, branch ?? null];
  const [total = 0] = selectNumbers(database, `SELECT count(*) ${matching}`, ...parameters);
  const latestFirst = `SELECT key ${matching} ORDER BY last_at DESC, key DESC LIMIT ?4 OFFSET ?5`;
  const keys = selectNumbers(database, latestFirst, ...parameters, limit, offset);
  return { items: keys.flatMap((key) => summarise(database, key) ?? []), total };
}

function summarise(database: Database, key: number): SessionSummary | undefined {
  const first = selectEntries(database, "session_key = ? ORDER BY at, seq LIMIT 1", key)[0]?.entry;
  const last = selectEntries(database, "session_key = ? ORDER BY at DESC, seq DESC LIMIT 1", key)[0]?.entry;
  const [entries = 0] = selectNumbers(database, "SELECT count(*) FROM entries WHERE session_key = ?", key);
  if (!first?.session || !last) return undefined;
  return {
    session: first.session,
    host: last.host ?? first.host,
    branch: last.branch,
    entries,
    startedAt: first.at,
    lastAt: last.at,
    opening: clip(oneLine(first.text), OPENING_LENGTH),
  };
}

export function countEntries(database: Database, namespace: string): Omit<Stats, "path" | "bytes"> {
  const count = (from: string) => selectNumbers(database, `SELECT count(*) FROM ${from}`, namespace)[0] ?? 0;
  const ofKind = (kind: string) => count(`entries WHERE namespace = ? AND kind = '${kind}'`);
  const time = (order: string) => {
    const select = `SELECT at FROM entries WHERE namespace = ? ORDER BY at ${order} LIMIT 1`;
    return selectNumbers(database, select, namespace).map(isoTime)[0] ?? null;
  };
  return {
    namespace,
    entries: count("entries WHERE namespace = ?"),
    prompts: ofKind("prompt"),
    replies: ofKind("reply"),
    facts: ofKind("fact"),
    rules: ofKind("rule"),
    superseded: count("entries WHERE namespace = ? AND successor IS NOT NULL"),
    sessions: count("sessions WHERE namespace = ?"),
    oldest: time("ASC"),
    newest: time("DESC"),
  };
}

export function listNamespaces(database: Database): string[] {
  return database
    .query<{ namespace: string }>("SELECT DISTINCT namespace FROM entries ORDER BY namespace")
    .all()
    .map((row) => row.namespace);
}
