import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { runGitSync } from "../git/run-git-sync.js";
import { projectPath } from "../paths.js";
import { findWorktree, readSmallFile } from "./worktree.js";

/** Something that the repository has and that this checkout leaves out. It is not gone, and it cannot be read. */
export interface Omission {
  /** Relative to the root. It is empty for the root itself. */
  path: string;
  /** True for a folder whose files are not known, such as a submodule. */
  isFolder: boolean;
  /** A clause that says why it is not here. */
  reason: string;
  /** What brings it here. */
  fix: string;
}

/**
 * What a sparse checkout or an empty submodule leaves out at, under or above `paths`; by default, anywhere in the
 * project. Git is run only in a sparse checkout, so a hook may call this.
 */
export function findOmissions(root: string, paths: readonly string[] = [""]): Omission[] {
  const worktree = paths.length > 0 ? findWorktree(root) : undefined;
  if (!worktree) return [];
  const isSparse = existsSync(join(worktree.gitFolder, "info", "sparse-checkout"));
  const all = [...emptySubmodules(root, worktree.folder), ...(isSparse ? sparseFiles(root, paths) : [])];
  return all.filter((omission) => paths.some((path) => overlaps(omission, path)));
}

/** Whether the omission is `path`, lies under it or holds it. */
export function overlaps(omission: Omission, path: string): boolean {
  const holds = (outer: string, inner: string) => outer === "" || `${inner}/`.startsWith(`${outer}/`);
  return holds(path, omission.path) || (omission.isFolder && holds(omission.path, path));
}

function emptySubmodules(root: string, top: string): Omission[] {
  const listed = (readSmallFile(join(top, ".gitmodules")) ?? "").matchAll(/^\s*path\s*=\s*"?(.*?)"?\s*$/gm);
  return [...listed].flatMap(([, fromTop = ""]) => {
    const path = projectPath(root, fromTop, top);
    if (!path || !isEmptyFolder(join(root, path))) return [];
    const reason = `the submodule ${path} is not checked out`;
    return { path, isFolder: true, reason, fix: "git submodule update --init" };
  });
}

function isEmptyFolder(path: string): boolean {
  try {
    return lstatSync(path).isDirectory() && readdirSync(path).length === 0;
  } catch {
    return false;
  }
}

function sparseFiles(root: string, paths: readonly string[]): Omission[] {
  const wanted = paths.map((path) => `:(literal)${path || "."}`);
  const { status, stdout } = runGitSync(root, ["ls-files", "-z", "-t", "--stage", "--", ...wanted]);
  if (status !== 0) {
    const reason = "git could not say what this sparse checkout leaves out";
    return [{ path: "", isFolder: true, reason, fix: 'mend what "git ls-files" reports' }];
  }

  const fix = 'bring it in with "git sparse-checkout add FOLDER", or run this in a full checkout';
  // The tag S marks an entry that git keeps off the disk, and mode 160000 a submodule.
  return [...stdout.toString().matchAll(/(?<=^|\0)S (\d+) [^\t]*\t([^\0]*)/g)]
    .filter(([, , path = ""]) => !existsSync(join(root, path)))
    .map(([, mode, path = ""]) => {
      return { path, isFolder: mode === "160000", reason: `${path} is outside this sparse checkout`, fix };
    });
}
