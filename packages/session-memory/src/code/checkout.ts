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
