import { join } from "node:path";
import { findCheckout, readLine } from "@amk/core/project";
import { runGit } from "./git.js";

/** Null outside git, and when no branch is checked out. */
export async function currentBranch(root: string): Promise<string | null> {
  const checkout = findCheckout(root);
  const branch =
    checkout && /^ref: refs\/heads\/(.+)/.exec(readLine(join(checkout.gitFolder, "HEAD")) ?? "")?.[1];
  if (branch !== ".invalid") return branch ?? null;

  // The mark of a repository that keeps its references in tables.
  return (await runGit(root, ["branch", "--show-current"]))?.trim() || null;
}
