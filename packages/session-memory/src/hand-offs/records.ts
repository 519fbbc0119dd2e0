import { AmkError } from "@amk/core";
import { cleanLabel } from "../capture/clean.js";
import { currentBranch } from "../code/checkout.js";
import type { Context } from "../context.js";
import { finishScrub, type Scrubbed } from "../scrub.js";
import type { Database } from "../store/database.js";
import { forgetHandOffs, hasHandOff, type HandOffTable } from "../store/hand-offs.js";
import { cutoffOf, updateRetention } from "../store/retention.js";
import { eraseInSetAside } from "../store/sqlite/set-aside.js";
import { amend, type Work } from "../store/store.js";

// What signals and runs have in common.

/**
 * Deletes one signal or run, and takes its words out of the store's files and copies as forgetting an entry does.
 * `assertExists` fails if the store has no such hand-off.
 */
export async function erase(
  context: Context,
  { table, namespace, id }: { table: HandOffTable; namespace: string; id: string },
  assertExists: Work<unknown>,
): Promise<Scrubbed> {
  const remove = (database: Database) =>
    forgetHandOffs(database, namespace, { signals: [], runs: [], [table]: [id] });
  await amend(context.store, namespace, async (database) => {
    await assertExists(database);
    await remove(database);
  });

  const { root, isProjectStore } = context;
  const find = async (database: Database) =>
    (await hasHandOff(database, table, namespace, id)) ? () => remove(database) : undefined;
  const copies = root !== undefined && isProjectStore ? await eraseInSetAside(root, find) : [];
  return finishScrub(context, { seqs: [], copies });
}

/** What ended before this is removed. */
export async function keptSince(
  { settings }: Context,
  database: Database,
  namespace: string,
): Promise<number> {
  return cutoffOf(await updateRetention(database, namespace, settings));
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
