import { AmkError } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import { cleanLabel } from "../capture/clean.js";
import { currentBranch } from "../code/checkout.js";
import type { Context } from "../context.js";
import { reportFailures, finishScrub } from "../scrub.js";
import { cutoffOf, updateRetention } from "../store/retention.js";
import { eraseInSetAside } from "../store/set-aside.js";
import { deleteHandOffs } from "./holding.js";

// What signals and runs have in common.

export type Change<Result> = (database: Database, now: number) => Result;

/** Holds the write lock, and reads the clock only then: a lease may lapse while its holder waits for the lock. */
export function write<Result>({ store }: Context, change: Change<Result>): Result {
  return store.write((database) => change(database, Date.now()));
}

/** `write` for a change to what is there already, which needs no file where there is none. */
export function amend<Result>(context: Context, change: Change<Result>): Result {
  const { store } = context;
  return store.exists ? write(context, change) : store.read((database) => change(database, Date.now()));
}

/**
 * Deletes one signal or run, and takes its words out of the store's files and copies as forgetting an entry does.
 * `assertExists` fails if the store has no such hand-off.
 */
export async function erase(
  context: Context,
  { table, namespace, id }: { table: "signals" | "runs"; namespace: string; id: string },
  assertExists: (database: Database) => unknown,
): Promise<{ scrubbed: boolean }> {
  const remove = (database: Database) =>
    deleteHandOffs(database, namespace, { signals: [], runs: [], [table]: [id] });
  amend(context, (database) => {
    assertExists(database);
    remove(database);
    database.exec("INSERT INTO pending_scrubs DEFAULT VALUES");
  });

  const { root, isProjectStore } = context;
  const find = (database: Database) =>
    database.query(`SELECT 1 FROM ${table} WHERE namespace = ? AND id = ?`).get(namespace, id)
      ? () => remove(database)
      : undefined;
  const copies = root !== undefined && isProjectStore ? eraseInSetAside(root, find) : [];
  const isScrubbed = await finishScrub(context);
  return { scrubbed: reportFailures(context, copies) && isScrubbed };
}

/** What ended before this is removed. */
export function keptSince({ settings }: Context, database: Database, namespace: string): number {
  return cutoffOf(updateRetention(database, namespace, settings));
}

export async function branchHere({ root }: Context): Promise<string | null> {
  const branch = root === undefined ? null : await currentBranch(root);
  return branch && cleanLabel(branch);
}

export function keyConflict(earlier: string): AmkError {
  return new AmkError("key_conflict", `That key belongs to ${earlier}, which says something else.`, {
    hint: "Nothing was stored. Repeat that call as it was, or choose a new key.",
  });
}
