import { hostname } from "node:os";
import { relative, sep } from "node:path";
import { runGit } from "@amk/core/git";
import { findWorktree, mainRoot } from "@amk/core/project";

/** `https://token@host/team/app.git`, or `git@host:team/app.git`. A path on this machine is neither. */
const REMOTES = [/^[a-z+]+:\/\/(?:[^/]*@)?([^/]+)\/(.+)$/i, /^(?:[^/]*@)?([^/:]{2,}):(?!\/\/)\/?(.+)$/];

/**
 * A name for the project at `root` that its clones on other machines share, and that no other project has: the address
 * of its remote `origin`, and its folder within the repository. Without that remote, it is this machine's own.
 */
export async function projectAt(root: string): Promise<string> {
  const worktree = findWorktree(root);
  // Git's own settings, which no file of a clone can change.
  const origin = worktree && (await runGit(root, ["config", "--local", "--get", "remote.origin.url"]));
  const [, host, path] = REMOTES.map((form) => form.exec(origin?.trim() ?? "")).find(Boolean) ?? [];
  if (!worktree || !host || !path) return `${hostname()}:${mainRoot(root)}`;
  const folder = relative(worktree.folder, root).replaceAll(sep, "/");
  return `${host.toLowerCase()}/${path.replace(/(?:\.git)?\/*$/, "")}${folder && `#${folder}`}`;
}
