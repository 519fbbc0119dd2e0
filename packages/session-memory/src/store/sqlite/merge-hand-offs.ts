import { insertNew, selectNumber, type Database, type Row } from "../database.js";
import { sql } from "../sql.js";
import type { SqliteFile } from "./file.js";
import { rowsOf } from "./tables.js";

/** Where both stores have a signal or a run, the one that has come further counts. */
export async function mergeHandOffs(source: SqliteFile, target: SqliteFile): Promise<void> {
  for (const { seq: _seq, ...signal } of rowsOf(source, target, "signals")) await mergeSignal(target, signal);

  const runs = new Map<unknown, number | undefined>();
  for (const { seq, ...run } of rowsOf(source, target, "runs")) runs.set(seq, await mergeRun(target, run));
  for (const event of rowsOf(source, target, "run_events")) {
    const run = runs.get(event.run);
    if (run !== undefined) await insertNew(target, "run_events", { ...event, run });
  }
}

/** A signal with an idempotency key that the target knows is a repeat, and is left out as a second send would be. */
async function mergeSignal(target: Database, signal: Row): Promise<void> {
  const { namespace = null, id = null, claims = 0, acked_at = null, free_at = 0 } = signal;
  await target.run(sql`DELETE FROM signals WHERE namespace = ${namespace} AND id = ${id} AND acked_at IS NULL
    AND (${acked_at} IS NOT NULL OR (claims, free_at) < (${claims}, ${free_at}))`);
  await insertNew(target, "signals", signal);
}

async function mergeRun(target: Database, run: Row): Promise<number | undefined> {
  const { namespace = null, id = null, updated_at = 0, events = 0, outcome = null, summary = null } = run;
  const isSame = sql`namespace = ${namespace} AND id = ${id}`;
  // Two runs that were begun under one key each have events of their own, so the later keeps them and loses the key.
  if (!(await insertNew(target, "runs", run)) && !(await insertNew(target, "runs", { ...run, key: null }))) {
    await target.run(sql`
      UPDATE runs SET updated_at = ${updated_at}, events = max(events, ${events}), outcome = ${outcome}, summary = ${summary}
      WHERE ${isSame} AND outcome IS NULL AND updated_at <= ${updated_at}`);
  }
  return selectNumber(target, sql`SELECT seq FROM runs WHERE ${isSame}`);
}
