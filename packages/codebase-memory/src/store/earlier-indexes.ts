// Copies of the index from before its last few large changes. They lie beside it, and make a return to a branch cheap.
import { existsSync, lstatSync, readdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { openReadOnly, type Database } from "@amk/core/sqlite";
import { readRecord } from "./meta.js";

const MAX_COPIES = 3;
const COPY_NAME = /^earlier-[\w-]+\.db$/;
/** One name is enough, because only the holder of the index's write lock makes a copy. */
const DRAFT_NAME = "earlier.draft";

/** `undefined` for an index in memory. */
export function indexFileOf(database: Database): string | undefined {
  return database.query<{ file: string }>("PRAGMA database_list").get()?.file || undefined;
}

/** The copies in an index's folder. The one that was made or kept last comes first. */
export function earlierIndexes(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => COPY_NAME.test(name))
    .flatMap((name) => {
      const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
      return stats?.isFile() ? [{ file: join(folder, name), time: stats.mtimeMs }] : [];
    })
    .sort((a, b) => b.time - a.time)
    .map(({ file }) => file);
}

/** Copies the index as it was last committed. `state` is a digest of what it holds. Call it holding the write lock. */
export function keepEarlierIndex(database: Database, state: string): void {
  const index = indexFileOf(database);
  if (index === undefined) return;
  const copy = join(dirname(index), `earlier-${state}.db`);
  const draft = join(dirname(index), DRAFT_NAME);
  try {
    if (existsSync(copy)) return utimesSync(copy, new Date(), new Date());
    rmSync(draft, { force: true });
    writeFileSync(draft, "", { flag: "wx", mode: 0o600 });
    const { database: committed } = openReadOnly(index);
    try {
      committed.query("VACUUM INTO ?").run(draft);
    } finally {
      committed.close();
    }
    renameSync(draft, copy);
  } catch {
    // The disk may be full. Without the copy, a return only takes longer.
    remove(draft);
  }
}

/** Deletes all but the newest few copies, and any that has one of the `hidden` paths. */
export function pruneEarlierIndexes(database: Database, hidden: readonly string[] = []): void {
  const index = indexFileOf(database);
  if (index === undefined) return;
  for (const [rank, copy] of earlierIndexes(dirname(index)).entries())
    if (rank >= MAX_COPIES || (hidden.length > 0 && mayList(copy, new Set(hidden)))) remove(copy);
}

export function removeEarlierIndexes(index: string | undefined): void {
  if (index === undefined || !existsSync(dirname(index))) return;
  for (const file of [...earlierIndexes(dirname(index)), join(dirname(index), DRAFT_NAME)]) remove(file);
}

function mayList(copy: string, paths: ReadonlySet<string>): boolean {
  let database: Database | undefined;
  try {
    ({ database } = openReadOnly(copy));
    return readRecord(database, "listing")?.files.some(({ path }) => paths.has(path)) ?? true;
  } catch {
    return true;
  } finally {
    database?.close();
  }
}

function remove(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // On Windows, another worktree's update may have it open. The next large change tries again.
  }
}
