import { join } from "node:path";
import { findWorktree, readSmallFile } from "@amk/core/project";
import { runGit } from "./git.js";

/** Null outside git, and when no branch is checked out. */
export async function currentBranch(root: string): Promise<string | null> {
  const worktree = findWorktree(root);
  const branch =
    worktree && /^ref: refs\/heads\/(.+)/.exec(readSmallFile(join(worktree.gitFolder, "HEAD")) ?? "")?.[1];
  if (branch !== ".invalid") return branch ?? null;

  // The mark of a repository that keeps its references in tables.
  return (await runGit(root, ["branch", "--show-current"]))?.trim() || null;
}

const COMMIT = /^(?:[\da-f]{40}|[\da-f]{64})$/;

/** `undefined` outside git, and before the first commit. git is asked only if no plain file has the answer. */
export async function currentCommit(root: string): Promise<string | undefined> {
  const worktree = findWorktree(root);
  const head = (worktree && readSmallFile(join(worktree.gitFolder, "HEAD"))?.trim()) ?? "";
  const branch = /^ref: (refs\/heads(?:\/\w[\w.-]*)+)$/.exec(head)?.[1];
  const commit = worktree && branch ? readSmallFile(join(worktree.commonFolder, branch))?.trim() : head;
  return COMMIT.test(commit ?? "") ? commit : (await runGit(root, ["rev-parse", "--verify", "HEAD"]))?.trim();
}
