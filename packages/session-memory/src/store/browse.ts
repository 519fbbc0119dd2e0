import { clip, oneLine, type Page } from "@amk/core/output";
import type { Entry, SessionSummary, Stats } from "../entry.js";
import { isoTime } from "../time.js";
import { count, selectNumber, selectNumbers, type Database } from "./database.js";
import { expired } from "./expiries.js";
import { whereClause, type Conditions } from "./filters.js";
import { entriesAt, selectEntries } from "./rows.js";
import { among, NOTHING, raw, sql, unindexed, type Sql } from "./sql.js";

interface Window {
  limit: number;
  offset: number;
}

export async function listEntries(
  database: Database,
  request: Conditions & Window & { order: "oldest" | "newest"; current?: boolean },
): Promise<Page<Entry>> {
  const { namespace, limit, offset, order, current = order === "newest" } = request;
  const isCurrent = sql`AND ${unindexed("successor")} IS NULL AND seq NOT IN (${expired(namespace)})`;
  const matching = sql`entries WHERE ${whereClause(request)} ${current ? isCurrent : NOTHING}`;
  const sorted = raw(order === "newest" ? "ORDER BY at DESC, seq DESC" : "ORDER BY at, seq");
  // The page is chosen first, so that no other entry's metadata is read.
  const page = sql`SELECT seq FROM ${matching} ${sorted} LIMIT ${limit} OFFSET ${offset}`;
  return { items: await entriesOf(database, page), total: await count(database, matching) };
}

/** The first `limit` of `seqs`, by time. */
export function oldestOf(database: Database, seqs: readonly number[], limit: number): Promise<Entry[]> {
  return entriesOf(
    database,
    sql`SELECT seq FROM entries WHERE seq ${among(seqs)} ORDER BY at, seq LIMIT ${limit}`,
  );
}

async function entriesOf(database: Database, seqs: Sql): Promise<Entry[]> {
  const stored = await entriesAt(database, await selectNumbers(database, seqs));
  return Array.from(stored.values(), ({ entry }) => entry);
}

const OPENING_LENGTH = 160;

/** Latest first. */
export async function listSessions(
  database: Database,
  { namespace, branch, since, limit, offset }: Conditions & Window,
): Promise<Page<SessionSummary>> {
  const onBranch = sql`AND EXISTS (SELECT 1 FROM entries WHERE session_key = key AND branch = ${branch ?? null})`;
  const matching = sql`sessions WHERE namespace = ${namespace}
    ${since === undefined ? NOTHING : sql`AND last_at >= ${since}`} ${branch === undefined ? NOTHING : onBranch}`;
  const latestFirst = sql`SELECT key FROM ${matching} ORDER BY last_at DESC, key DESC LIMIT ${limit} OFFSET ${offset}`;
  const items: SessionSummary[] = [];
  for (const key of await selectNumbers(database, latestFirst))
    items.push(...(await summarise(database, key)));
  return { items, total: await count(database, matching) };
}

async function summarise(database: Database, key: number): Promise<SessionSummary[]> {
  const end = async (order: string) =>
    (await selectEntries(database, sql`session_key = ${key} ORDER BY ${raw(order)} LIMIT 1`))[0]?.entry;
  const [first, last] = [await end("at, seq"), await end("at DESC, seq DESC")];
  if (!first?.session || !last) return [];
  return [
    {
      session: first.session,
      host: last.host ?? first.host,
      branch: last.branch,
      entries: await count(database, sql`entries WHERE session_key = ${key}`),
      startedAt: first.at,
      lastAt: last.at,
      opening: clip(oneLine(first.text), OPENING_LENGTH),
    },
  ];
}

export async function countEntries(
  database: Database,
  namespace: string,
): Promise<Omit<Stats, "path" | "bytes">> {
  const own = sql`entries WHERE namespace = ${namespace}`;
  const ofKind = (kind: string) => count(database, sql`${own} AND kind = ${raw(`'${kind}'`)}`);
  const time = async (order: string) => {
    const at = await selectNumber(database, sql`SELECT at FROM ${own} ORDER BY at ${raw(order)} LIMIT 1`);
    return at === undefined ? null : isoTime(at);
  };
  return {
    namespace,
    entries: await count(database, own),
    prompts: await ofKind("prompt"),
    replies: await ofKind("reply"),
    facts: await ofKind("fact"),
    rules: await ofKind("rule"),
    superseded: await count(database, sql`${own} AND successor IS NOT NULL`),
    sessions: await count(database, sql`sessions WHERE namespace = ${namespace}`),
    oldest: await time("ASC"),
    newest: await time("DESC"),
  };
}

/** Jumps from each to the next, so it costs no more when they are large. */
export async function listNamespaces(database: Database): Promise<string[]> {
  const rows = await database.all<{ name: string }>(sql`
    WITH RECURSIVE names(name) AS (
      SELECT min(namespace) FROM entries
      UNION ALL SELECT (SELECT min(namespace) FROM entries WHERE namespace > name) FROM names WHERE name IS NOT NULL)
    SELECT name FROM names WHERE name IS NOT NULL`);
  return rows.map(({ name }) => name);
}

/** Of all namespaces together. */
export async function countAll(database: Database): Promise<{ entries: number; sessions: number }> {
  return { entries: await count(database, raw("entries")), sessions: await count(database, raw("sessions")) };
}
