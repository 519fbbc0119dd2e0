import { AmkError } from "@amk/core";
import { redact } from "@amk/core/redact";
import type { Database, SqlValue } from "@amk/core/sqlite";
import type { Anchor } from "../store/rows.js";
import { isoTime } from "../time.js";
import type { EventKind, Run, RunEvent, RunOutcome } from "./model.js";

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

/** `clause` is everything after `WHERE`. */
export function selectRuns(database: Database, clause: string, ...parameters: SqlValue[]): RunRow[] {
  return database.query<RunRow>(`SELECT * FROM runs WHERE ${clause}`).all(...parameters);
}

export function selectEvents(database: Database, clause: string, ...parameters: SqlValue[]): EventRow[] {
  return database.query<EventRow>(`SELECT * FROM run_events WHERE ${clause}`).all(...parameters);
}

export function requireRun(database: Database, namespace: string, id: string): RunRow {
  const [row] = selectRuns(database, "namespace = ? AND id = ?", namespace, id);
  if (row) return row;
  throw noRun(`There is no run ${JSON.stringify(id)}.`);
}

/** The open run that was last worked on: on `branch` if there is one, since worktrees share the store. */
export function latestOpenRun(database: Database, namespace: string, branch: string | null): RunRow {
  const latest =
    "namespace = ? AND outcome IS NULL ORDER BY branch IS ? DESC, updated_at DESC, seq DESC LIMIT 1";
  const [row] = selectRuns(database, latest, namespace, branch);
  if (row) return row;
  throw noRun("No run is open.");
}

function noRun(message: string): AmkError {
  return new AmkError("run_not_found", message, { hint: '"amk run list --state all" prints the ids.' });
}

/** Each file as the last event that named it saw it. A file that was missing then has no anchor. */
export function latestAnchors(database: Database, { seq }: RunRow): Anchor[] {
  const rows = database.query<{ files: string; anchors: string }>(
    "SELECT files, anchors FROM run_events WHERE run = ? AND files <> '[]' ORDER BY number",
  );
  const latest = new Map<string, Anchor>();
  for (const row of rows.all(seq)) {
    const files: string[] = JSON.parse(row.files);
    const anchors: Anchor[] = JSON.parse(row.anchors);
    for (const path of files) latest.delete(path);
    for (const anchor of anchors) latest.set(anchor.path, anchor);
  }
  return [...latest.values()];
}

export function deleteRuns(database: Database, clause: string, ...parameters: SqlValue[]): void {
  database
    .query(`DELETE FROM run_events WHERE run IN (SELECT seq FROM runs WHERE ${clause})`)
    .run(...parameters);
  database.query(`DELETE FROM runs WHERE ${clause}`).run(...parameters);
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
