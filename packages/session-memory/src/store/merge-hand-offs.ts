import type { Database } from "@amk/core/sqlite";
import { insertRow, rowsOf, type Row } from "./tables.js";

/** Where both stores have a signal or a run, the one that has come further counts. */
export function mergeHandOffs(source: Database, target: Database): void {
  for (const { seq: _seq, ...signal } of rowsOf(source, target, "signals")) mergeSignal(target, signal);

  const runs = new Map<unknown, number>();
  for (const { seq, ...run } of rowsOf(source, target, "runs")) runs.set(seq, mergeRun(target, run));
  for (const event of rowsOf(source, target, "run_events")) {
    const run = runs.get(event.run);
    if (run !== undefined) insertRow(target, "run_events", { ...event, run });
  }
}

/** A signal with an idempotency key that the target knows is a repeat, and is left out as a second send would be. */
function mergeSignal(target: Database, signal: Row): void {
  const { namespace = null, id = null, claims = 0, acked_at = null, free_at = 0 } = signal;
  target
    .query(
      `DELETE FROM signals WHERE namespace = ? AND id = ? AND acked_at IS NULL
         AND (? IS NOT NULL OR (claims, free_at) < (?, ?))`,
    )
    .run(namespace, id, acked_at, claims, free_at);
  insertRow(target, "signals", signal);
}

function mergeRun(target: Database, run: Row): number {
  const { namespace = null, id = null, updated_at = 0, events = 0, outcome = null, summary = null } = run;
  const known = target
    .query<{ seq: number }>("SELECT seq FROM runs WHERE namespace = ? AND id = ?")
    .get(namespace, id);
  // Two runs that were begun under one key each have events of their own, so the later keeps them and loses the key.
  if (!known) return insertRow(target, "runs", run) ?? insertRow(target, "runs", { ...run, key: null }) ?? 0;

  target
    .query(
      `UPDATE runs SET updated_at = ?1, events = max(events, ?2), outcome = ?3, summary = ?4
       WHERE seq = ?5 AND outcome IS NULL AND updated_at <= ?1`,
    )
    .run(updated_at, events, outcome, summary, known.seq);
  return known.seq;
}
