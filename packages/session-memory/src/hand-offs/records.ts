import { AmkError } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import { cleanLabel } from "../capture/clean.js";
import { currentBranch } from "../code/checkout.js";
import type { Context } from "../context.js";
import { finishScrub } from "../forget.js";
import { comparable } from "../store/erase.js";
import { cutoffOf, updateRetention } from "../store/retention.js";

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

/** Deletes, and takes the words out of the store's files as forgetting an entry does. */
export async function erase(
  context: Context,
  remove: (database: Database) => void,
): Promise<{ scrubbed: boolean }> {
  amend(context, (database) => {
    remove(database);
    database.exec("INSERT INTO pending_scrubs DEFAULT VALUES");
  });
  return { scrubbed: await finishScrub(context) };
}

/** What ended before this is removed. */
export function keptSince({ settings }: Context, database: Database, namespace: string): number {
  return cutoffOf(updateRetention(database, namespace, settings));
}

export async function branchHere({ root }: Context): Promise<string | null> {
  const branch = root === undefined ? null : await currentBranch(root);
  return branch && cleanLabel(branch);
}

/** The ids, once each, of the rows whose words hold `phrase` in any case. */
export function idsHolding(rows: Iterable<{ id: string; words: string }>, phrase: string): string[] {
  const wanted = comparable(phrase);
  const ids = new Set<string>();
  for (const { id, words } of rows) if (comparable(words).includes(wanted)) ids.add(id);
  return [...ids];
}

export function keyConflict(earlier: string): AmkError {
  return new AmkError("key_conflict", `That key belongs to ${earlier}, which says something else.`, {
    hint: "Nothing was stored. Repeat that call as it was, or choose a new key.",
  });
}
