// The indexes that an update may take results from: this worktree's earlier ones, and those of the repository's other
// worktrees. They are only ever read, and whatever is wrong with one only makes it unused.
import { existsSync, lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { assertNoLinks, findWorktree, ownsGitFolder, PRIVATE_FOLDERS, rootsHolding } from "@amk/core/project";
import { openReadOnly, type Database } from "@amk/core/sqlite";
import { earlierIndexes, indexFileOf, removeEarlierIndexes } from "./earlier-indexes.js";
import { readRecord } from "./meta.js";
import { FILE_NAME, identityOf } from "./open-index.js";
import { FORMAT_VERSION } from "./schema.js";

/** Opening an index and comparing its files takes a few milliseconds, and a repository can have hundreds of worktrees. */
const MAX_OPENED = 12;

export interface OtherIndex {
  file: string;
  /** What its identity must be, if this build of amk made it in that place. */
  identity: string;
}

const workingAlone = new WeakSet<Database>();

/** Runs a task that takes nothing from any other index, and deletes this one's earlier copies. */
export async function withoutOtherIndexes<Result>(
  database: Database,
  task: () => Promise<Result>,
): Promise<Result> {
  if (workingAlone.has(database)) return task();
  removeEarlierIndexes(indexFileOf(database));
  workingAlone.add(database);
  try {
    return await task();
  } finally {
    workingAlone.delete(database);
  }
}

/** The likeliest to match come first. */
export function otherIndexes(database: Database, root: string): OtherIndex[] {
  if (workingAlone.has(database)) return [];
  const own = indexFileOf(database);
  const earlier = own === undefined ? [] : copiesIn(root, dirname(own));
  const siblings = siblingRoots(root).flatMap((sibling) => {
    try {
      assertNoLinks(sibling, `${PRIVATE_FOLDERS.graph}/${FILE_NAME}`);
      const folder = join(sibling, PRIVATE_FOLDERS.graph);
      const file = join(folder, FILE_NAME);
      const stats = lstatSync(file);
      // Without a log, reading an index would hold up its own worktree's updates.
      if (file === own || !stats.isFile() || existsSync(`${file}-no-wal`)) return [];
      const index = { file, identity: identityOf(sibling, folder) };
      return [{ index, copies: copiesIn(sibling, folder), time: stats.mtimeMs }];
    } catch {
      return [];
    }
  });
  // Worktrees usually start from the main one's commit, so it stays first.
  const ranked = [...siblings.slice(0, 1), ...siblings.slice(1).sort((a, b) => b.time - a.time)];
  const all = [...earlier, ...ranked.map(({ index }) => index), ...ranked.flatMap(({ copies }) => copies)];
  return all.slice(0, MAX_OPENED);
}

/** `root` as it lies in each worktree that has a folder of caches, its own included. */
export function siblingRoots(root: string): string[] {
  try {
    const worktree = findWorktree(root);
    // A `.git` file from an archive must not lead to another project's worktrees.
    if (!worktree || !ownsGitFolder(worktree)) return [];
    return rootsHolding(root, PRIVATE_FOLDERS.graph, worktree).filter((sibling) => {
      // Another user could have written anything into theirs.
      const { uid } = lstatSync(join(sibling, PRIVATE_FOLDERS.graph));
      return uid === (process.getuid?.() ?? uid);
    });
  } catch {
    return [];
  }
}

/** What `read` finds in another index, or `undefined` if that cannot be used. */
export function readOtherIndex<Result>(
  { file, identity }: OtherIndex,
  read: (database: Database) => Result,
): Result | undefined {
  let database: Database | undefined;
  try {
    const opened = openReadOnly(file);
    const other = (database = opened.database);
    // Waiting for another worktree could take longer than doing without it.
    other.exec("PRAGMA busy_timeout = 0");
    const isOurs = () => other.version === FORMAT_VERSION && readRecord(other, "identity") === identity;
    const result = other.read(() => (isOurs() ? read(other) : undefined));
    return opened.isLocked || opened.isCurrent() ? result : undefined;
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}

function copiesIn(root: string, folder: string): OtherIndex[] {
  return earlierIndexes(folder).map((file) => ({ file, identity: identityOf(root, folder) }));
}
