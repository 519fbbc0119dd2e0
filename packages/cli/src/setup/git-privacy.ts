import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { AmkError } from "@amk/core";
import { ignorePatternFor, runGit } from "@amk/core/git";
import { digestOf, type Part } from "../edits/part.js";

/** What `--private` needs from git. */
export interface GitPrivacy {
  isTracked(path: string): boolean;
  tracksWithin(folder: string): boolean;
  /** Hides `paths` from git without touching a tracked file. */
  exclude(paths: readonly string[]): Part[];
}

export async function askGit(root: string): Promise<GitPrivacy> {
  const [listing, layout] = await Promise.all([
    runGit(root, ["ls-files", "-z"]),
    runGit(root, ["rev-parse", "--git-common-dir", "--git-dir", "--show-prefix"]),
  ]);
  if (listing === undefined || layout === undefined) {
    if (!existsSync(join(root, ".git")))
      return { isTracked: () => false, tracksWithin: () => false, exclude: () => [] };
    throw new AmkError("git_failed", "git cannot say which files it tracks, and --private must know.", {
      hint: 'Check that "git status" works here.',
    });
  }

  // In any case, as on macOS and Windows. A submodule is listed as its folder.
  const tracked = new Set(listing.toLowerCase().split("\0"));
  const [common = "", own = "", prefix = ""] = layout.split("\n");
  // Worktrees, and projects in subfolders, share one exclude file.
  const owner = relative(resolve(root, common), resolve(root, own)) + prefix;
  const name = owner === "" ? "private" : `private-${digestOf(owner).slice(0, 8)}`;

  return {
    isTracked(path) {
      const names = path.toLowerCase().split("/");
      return names.some((_, index) => tracked.has(names.slice(0, index + 1).join("/")));
    },
    tracksWithin: (folder) => [...tracked].some((path) => path.startsWith(`${folder.toLowerCase()}/`)),
    exclude(paths) {
      const body = paths.map((path) => ignorePatternFor(prefix + path)).join("\n");
      return [{ path: resolve(root, common, "info/exclude"), kind: "block", name, comments: "hash", body }];
    },
  };
}
