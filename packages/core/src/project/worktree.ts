import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";

// Read from git's own files rather than asked of git, which would cost every hook a process.

export interface Worktree {
  /** The top of this worktree. */
  folder: string;
  gitFolder: string;
  /** The git folder that all worktrees share. */
  commonFolder: string;
  /** The top of the main worktree; for a bare repository, the repository itself. */
  mainFolder: string;
}

/** The git worktree that `start` is in. */
export function findWorktree(start: string): Worktree | undefined {
  let folder = start;
  while (!existsSync(join(folder, ".git"))) {
    if (folder === dirname(folder)) return undefined;
    folder = dirname(folder);
  }

  const dotGit = join(folder, ".git");
  const gitFolder = follow(folder, readSmallFile(dotGit)?.replace(/^gitdir: /, "")) ?? dotGit;
  const commonFolder = follow(gitFolder, readSmallFile(join(gitFolder, "commondir")));
  // A `.git` file from an archive can point anywhere. Only a real worktree is pointed back at.
  const isLinked =
    commonFolder === dirname(dirname(gitFolder)) &&
    follow(gitFolder, readSmallFile(join(gitFolder, "gitdir"))) === dotGit;
  if (!isLinked) return { folder, gitFolder, commonFolder: gitFolder, mainFolder: folder };
  return { folder, gitFolder, commonFolder, mainFolder: mainFolderOf(commonFolder) };
}

function mainFolderOf(commonFolder: string): string {
  if (basename(commonFolder) === ".git") return dirname(commonFolder);
  // A submodule's git folder lies inside its parent's, and says where the files are.
  const configured = /^[ \t]*worktree = (.+)$/m.exec(readSmallFile(join(commonFolder, "config")) ?? "")?.[1];
  const folder = follow(commonFolder, configured);
  const pointsBack =
    folder && follow(folder, readSmallFile(join(folder, ".git"))?.replace(/^gitdir: /, "")) === commonFolder;
  return pointsBack ? folder : commonFolder;
}

/** Where `root` lies in the main worktree, which outlives the linked ones and so holds what they share. */
export function mainRoot(root: string, worktree = findWorktree(root)): string {
  return worktree ? join(worktree.mainFolder, relative(worktree.folder, root)) : root;
}

/**
 * Whether the git folder is this project's own. A `.git` file from an archive can point at another project's, so it
 * counts only if that folder names no other working tree.
 */
export function ownsGitFolder({ folder, gitFolder, commonFolder }: Worktree): boolean {
  if (gitFolder !== commonFolder) return true;
  if (!existsSync(join(gitFolder, "HEAD"))) return false;
  if (gitFolder === join(folder, ".git")) return lstatSync(gitFolder).isDirectory();
  if (existsSync(join(gitFolder, "commondir"))) return false;
  return [folder, gitFolder].includes(mainFolderOf(gitFolder));
}

/** `root` as it lies in each worktree of its repository, for those in which `path` exists. The main one is first. */
export function rootsHolding(root: string, path: string, worktree = findWorktree(root)): string[] {
  if (!worktree) return existsSync(join(root, path)) ? [root] : [];
  const { folder, mainFolder, commonFolder } = worktree;
  const records = join(commonFolder, "worktrees");
  const linked = (existsSync(records) ? readdirSync(records) : []).flatMap((name) => {
    const dotGit = readSmallFile(join(records, name, "gitdir"));
    return dotGit ? [dirname(resolve(records, name, dotGit))] : [];
  });
  const inner = relative(folder, root);
  return [...new Set([mainFolder, folder, ...linked])]
    .filter((top) => existsSync(join(top, inner, path)))
    .filter((top) => top === mainFolder || findWorktree(top)?.commonFolder === commonFolder)
    .map((top) => join(top, inner));
}

/** The text of a small file, trimmed, or `undefined` if there is no such file. */
export function readSmallFile(file: string): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size < 100_000 ? readFileSync(file, "utf8").trim() : undefined;
  } catch {
    return undefined;
  }
}

function follow(from: string, path: string | undefined): string | undefined {
  const target = path === undefined ? undefined : resolve(from, path);
  return target !== undefined && existsSync(target) ? realpathSync.native(target) : undefined;
}
