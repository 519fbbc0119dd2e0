import { AmkError } from "@amk/core";
import type { Page } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import type { EventKind, Run, RunEvent, RunFilter, RunOutcome } from "../hand-off.js";
import { isoTime } from "../time.js";
import { count, insertRows, updateRows, type Database } from "./database.js";
import { randomId } from "./insert.js";
import type { Anchor } from "./rows.js";
import { raw, sql, type Sql } from "./sql.js";

export interface RunRow {
  seq: number;
  id: string;
  begun_by: string | null;
  begun_at: number;
  branch: string | null;
  updated_at: number;
  events: number;
  outcome: RunOutcome | null;
  goal: string;
  summary: string | null;
}

export interface EventRow {
  number: number;
  kind: EventKind;
  author: string | null;
  at: number;
  files: string;
  text: string;
}

function selectRuns(database: Database, clause: Sql): Promise<RunRow[]> {
  return database.all(sql`SELECT * FROM runs WHERE ${clause}`);
}

function selectEvents(database: Database, { seq }: RunRow, clause: Sql): Promise<EventRow[]> {
  return database.all(sql`SELECT * FROM run_events WHERE run = ${seq} AND ${clause}`);
}

export async function requireRun(database: Database, namespace: string, id: string): Promise<RunRow> {
  const [row] = await selectRuns(database, sql`namespace = ${namespace} AND id = ${id}`);
  if (row) return row;
  throw noRun(`There is no run ${JSON.stringify(id)}.`);
}

/** The open run that was last worked on: on `branch` if there is one, since worktrees share the store. */
export async function latestOpenRun(
  database: Database,
  namespace: string,
  branch: string | null,
): Promise<RunRow> {
  const [row] = await selectRuns(
    database,
    sql`namespace = ${namespace} AND outcome IS NULL
      ORDER BY (branch IS NOT DISTINCT FROM ${branch}) DESC, updated_at DESC, seq DESC LIMIT 1`,
  );
  if (row) return row;
  throw noRun("No run is open.");
}

function noRun(message: string): AmkError {
  return new AmkError("run_not_found", message, { hint: '"amk run list --state all" prints the ids.' });
}

export async function runWithKey(
  database: Database,
  namespace: string,
  key: string,
): Promise<RunRow | undefined> {
  return (await selectRuns(database, sql`namespace = ${namespace} AND key = ${key}`))[0];
}

const IN_STATE: Record<RunFilter, string> = {
  open: "outcome IS NULL",
  completed: "outcome IS NOT NULL",
  all: "TRUE",
};

/** The last worked on first. */
export async function listRuns(
  database: Database,
  namespace: string,
  { state, limit, offset }: { state: RunFilter; limit: number; offset: number },
): Promise<Page<Run>> {
  const matching = sql`namespace = ${namespace} AND ${raw(IN_STATE[state])}`;
  const rows = await selectRuns(
    database,
    sql`${matching} ORDER BY updated_at DESC, seq DESC LIMIT ${limit} OFFSET ${offset}`,
  );
  return { items: rows.map(toRun), total: await count(database, sql`runs WHERE ${matching}`) };
}

export async function insertRun(
  database: Database,
  namespace: string,
  run: Pick<RunRow, "begun_by" | "begun_at" | "branch" | "goal"> & { key: string | null },
): Promise<Run> {
  const id = randomId();
  await insertRows(database, "runs", [{ ...run, namespace, id, updated_at: run.begun_at }]);
  return toRun(await requireRun(database, namespace, id));
}

export async function changeRun(
  database: Database,
  run: RunRow,
  change: Partial<Pick<RunRow, "events" | "updated_at" | "outcome" | "summary">>,
): Promise<Run> {
  await updateRows(database, "runs", change, sql`seq = ${run.seq}`);
  return toRun({ ...run, ...change });
}

export async function eventWithKey(
  database: Database,
  run: RunRow,
  key: string,
): Promise<EventRow | undefined> {
  return (await selectEvents(database, run, sql`key = ${key}`))[0];
}

export async function latestCheckpoint(database: Database, run: RunRow): Promise<EventRow | undefined> {
  return (await selectEvents(database, run, sql`kind = 'checkpoint' ORDER BY number DESC LIMIT 1`))[0];
}

export async function eventsAfter(
  database: Database,
  run: RunRow,
  number: number,
  limit: number,
): Promise<RunEvent[]> {
  return (await selectEvents(database, run, sql`number > ${number} ORDER BY number LIMIT ${limit}`)).map(
    toEvent,
  );
}

export async function appendEvent(
  database: Database,
  run: RunRow,
  event: Omit<EventRow, "number" | "files"> & { key: string | null; files: string[]; anchors: Anchor[] },
): Promise<RunEvent> {
  const lists = { files: JSON.stringify(event.files), anchors: JSON.stringify(event.anchors) };
  const row = { ...event, ...lists, run: run.seq, number: run.events + 1 };
  await insertRows(database, "run_events", [row]);
  await changeRun(database, run, { events: row.number, updated_at: row.at });
  return toEvent(row);
}

/** Each file as the last event that named it saw it. A file that was missing then has no anchor. */
export async function latestAnchors(database: Database, { seq }: RunRow): Promise<Anchor[]> {
  const rows = await database.all<{ files: string; anchors: string }>(
    sql`SELECT files, anchors FROM run_events WHERE run = ${seq} AND files <> '[]' ORDER BY number`,
  );
  const latest = new Map<string, Anchor>();
  for (const row of rows) {
    const files: string[] = JSON.parse(row.files);
    const anchors: Anchor[] = JSON.parse(row.anchors);
    for (const path of files) latest.delete(path);
    for (const anchor of anchors) latest.set(anchor.path, anchor);
  }
  return [...latest.values()];
}

export function deleteRunsEndedBefore(database: Database, namespace: string, time: number): Promise<void> {
  return deleteRuns(database, sql`namespace = ${namespace} AND outcome IS NOT NULL AND updated_at < ${time}`);
}

export async function deleteRuns(database: Database, clause: Sql): Promise<void> {
  await database.run(sql`DELETE FROM run_events WHERE run IN (SELECT seq FROM runs WHERE ${clause})`);
  await database.run(sql`DELETE FROM runs WHERE ${clause}`);
}

// Text is redacted again, because redaction may have learnt a format since it was stored.

export function toRun(row: RunRow): Run {
  return {
    id: row.id,
    goal: redact(row.goal),
    begunBy: row.begun_by,
    begunAt: isoTime(row.begun_at),
    branch: row.branch,
    updatedAt: isoTime(row.updated_at),
    events: row.events,
    outcome: row.outcome,
    summary: row.summary && redact(row.summary),
  };
}

export function toEvent({ number, kind, text, author, at, files }: EventRow): RunEvent {
  return { number, kind, text: redact(text), by: author, at: isoTime(at), files: JSON.parse(files) };
}
