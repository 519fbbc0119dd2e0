import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { AmkError, type PrivateData } from "@amk/core";
import {
  assertNoLinks,
  ensurePrivateFolder,
  findWorktree,
  mainRoot,
  PRIVATE_FOLDERS,
  readSmallFile,
} from "@amk/core/project";
import type { Worktree } from "@amk/core/project";
import { runGit } from "../code/git.js";
import { switchedOffBy } from "../settings.js";
import { IN_MEMORY, type StoreLocation } from "./store.js";
import { VECTORS_SUFFIX } from "./vectors.js";

const FOLDER = PRIVATE_FOLDERS.session;
const FILE = "sessions.db";

/** The store that a project's worktrees share, in the main one, so that it outlives the others. */
export async function projectLocation(root: string, { leaveReceipt = true } = {}): Promise<StoreLocation> {
  const worktree = findWorktree(root);
  const home = mainRoot(root, worktree);
  const path = join(home, FOLDER, FILE);

  assertNoLinks(home, `${FOLDER}/${FILE}`);
  if (worktree && existsSync(path)) await assertUntracked(home, worktree, leaveReceipt);
  return { path, prepareFolder: () => void ensurePrivateFolder(home, FOLDER) };
}

export async function dataForBackups(root: string): Promise<PrivateData[]> {
  const store: PrivateData = {
    name: "session-store",
    description: "conversations, facts and hand-offs",
    scope: "project",
    root: mainRoot(root),
    folder: FOLDER,
    files: [FILE],
    kind: "database",
    caches: ["", "-wal", "-shm", "-journal"].map((suffix) => FILE + VECTORS_SUFFIX + suffix),
  };
  return (await switchedOffBy()) ? [] : [store];
}

export function explicitLocation(path: string): StoreLocation {
  if (path === IN_MEMORY) return { path, prepareFolder() {} };
  const file = resolve(path);
  return { path: file, prepareFolder: () => void mkdirSync(dirname(file), { recursive: true, mode: 0o700 }) };
}

/** A store that came with a clone holds someone else's words, and anything added to it would be published. */
async function assertUntracked(home: string, worktree: Worktree, leaveReceipt: boolean): Promise<void> {
  const index = statSync(join(worktree.commonFolder, "index"), { bigint: true, throwIfNoEntry: false });
  if (!index) return;

  // Starting git costs a hook a fifth of its time, so the answer is kept until git's index changes.
  assertNoLinks(home, `${FOLDER}/untracked-at`);
  const receipt = join(home, FOLDER, "untracked-at");
  const stamp = `${index.ino}:${index.ctimeNs}:${index.size}`;
  if (readSmallFile(receipt) === stamp) return;

  const tracked = await runGit(home, ["ls-files", "--", `:(icase)${FOLDER}`]);
  if (tracked) {
    throw new AmkError("store_tracked", `Git tracks ${FOLDER}, so amk will neither trust nor add to it.`, {
      kind: "refusal",
      hint: `Run "git rm -r --cached ${FOLDER}" in ${home}. If the folder came from someone else, delete it too.`,
    });
  }
  try {
    if (leaveReceipt && tracked !== undefined) writeFileSync(receipt, stamp, { mode: 0o600 });
  } catch {
    // Then git is asked again next time.
  }
}
