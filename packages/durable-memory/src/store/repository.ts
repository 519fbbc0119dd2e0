import { basename, dirname, resolve } from "node:path";
import { readText } from "@amk/core/text";

/** The name of the repository's folder. Linked worktrees take the main one's, so that notes follow into them. */
export function repositoryName(root: string): string {
  try {
    const link = /^gitdir: (.+)[/\\]worktrees[/\\][^/\\]+$/m.exec(readText(resolve(root, ".git")))?.[1];
    if (link === undefined) return basename(root);
    const store = resolve(root, link);
    return basename(store) === ".git" ? basename(dirname(store)) : basename(store, ".git");
  } catch {
    // `.git` is a folder, or there is none.
    return basename(root);
  }
}
