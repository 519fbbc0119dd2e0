import { join } from "node:path";
import { runGit } from "@amk/core/git";
import { findWorktree, readSmallFile } from "@amk/core/project";

/** A folder of a git repository that has commits. */
export interface Repository {
  folder: string;
  head: string;
  /** The folder's path from the top of the repository: empty, or ending in a slash. */
  prefix: string;
  /** The commits whose parents a shallow clone lacks. git shows each as if it added every file. */
  boundary: ReadonlySet<string>;
}

export type NoHistory = "no-git" | "no-commits";

export async function openRepository(folder: string): Promise<Repository | NoHistory> {
  const worktree = findWorktree(folder);
  if (!worktree) return "no-git";
  const answer = await runGit(folder, ["rev-parse", "HEAD^{commit}", "--show-prefix"]);
  const [, head, prefix = ""] = /^([\da-f]+)\n(.*)\n$/s.exec(answer ?? "") ?? [];
  if (head === undefined)
    return (await runGit(folder, ["rev-parse", "--git-dir"])) === undefined ? "no-git" : "no-commits";
  const boundary = readSmallFile(join(worktree.commonFolder, "shallow"))?.split("\n");
  return { folder, head, prefix, boundary: new Set(boundary) };
}
