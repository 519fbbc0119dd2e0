import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import { AmkError, isAmkError } from "../errors.js";
import { isTracked } from "../git/tracked.js";
import { assertNoLinks, canWrite } from "../paths.js";
import { earlierHomeDataPaths, folderNameFor, hasHomeData, homeDataPath, tieToProject } from "./home-data.js";
import { amkHome, ensurePrivateFolder } from "./layout.js";
import { isPythonKitData } from "./python-kit.js";
import { syncFolder } from "./sync.js";
import { hasTempBase, tempBase, tempDataPath } from "./temp-data.js";
import { findWorktree, mainRoot, ownsGitFolder, rootsHolding, type Worktree } from "./worktree.js";

const IN_WORKTREE = ".agent/memory";

/** One place for one kind of private data. It may not exist yet. */
export class DataFolder {
  readonly location: string;

  constructor(
    readonly area: "git" | "home" | "worktree" | "temp",
    /** A folder that amk does not own: git's common directory, `$AMK_HOME`, or the root in one worktree. */
    readonly base: string,
    /** From `base`, with forward slashes. */
    readonly path: string,
    private readonly root: string,
  ) {
    this.location = join(base, path);
  }

  below(name: string): DataFolder {
    return new DataFolder(this.area, this.base, `${this.path}/${name}`, this.root);
  }

  get exists(): boolean {
    return existsSync(this.location);
  }

  get isWritable(): boolean {
    return canWrite(this.location);
  }

  /** Makes the folder, closed to other users and hidden from git, and returns its location. */
  prepare(): string {
    if (this.area === "worktree") {
      this.assertTrusted();
      return ensurePrivateFolder(this.base, this.path, { sync: true });
    }
    assertNoLinks(this.base, this.path);
    const isNew = mkdirSync(this.location, { recursive: true, mode: 0o700 }) !== undefined;
    if (isNew) syncFolder(dirname(this.location));
    if (this.area === "home") tieToProject(this.root);
    return this.location;
  }

  /** A clone can bring links, and a folder with someone else's words, to which any addition would be published. */
  assertTrusted(): void {
    const { base, path } = this;
    assertNoLinks(base, path);
    if (this.area !== "worktree" || !this.exists || !isTracked(base, path)) return;
    throw new AmkError("store_tracked", `Git tracks ${path}, so amk will neither trust nor add to it.`, {
      kind: "refusal",
      hint: `Run "git rm -r --cached ${path}" in ${base}. If the folder came from someone else, delete it too.`,
    });
  }

  /** Whether this is where amk 1.0 keeps the project's own data. */
  get isInMainWorktree(): boolean {
    return this.area === "worktree" && this.base === this.root;
  }

  /** Like `assertTrusted`, but a bad folder in a linked worktree is only skipped: one branch must not stop the others. */
  isTrusted(): boolean {
    try {
      this.assertTrusted();
      return true;
    } catch (error) {
      if (isAmkError(error) && this.area === "worktree" && !this.isInMainWorktree) return false;
      throw error;
    }
  }

  /** Removes the folder if it holds no data. */
  removeIfEmpty(): void {
    try {
      if (readdirSync(this.location).some((name) => name !== ".gitignore")) return;
      rmSync(join(this.location, ".gitignore"), { force: true });
      rmdirSync(this.location);
    } catch {
      // Another process has removed it, or has just written to it. In that case it must stay hidden from git.
      if (this.exists && this.isWritable) this.prepare();
    }
  }
}

/**
 * The places for one kind of a project's private data. It belongs in `main`, where git's cleaning commands and
 * packagers do not reach. A process that cannot write there, as in a sandbox, writes to a fallback, and amk 1.0 writes
 * to the working tree. Whoever can write to `main` moves that data in.
 */
export interface DataFolders {
  main: DataFolder;
  /** The other folders that exist now. Check that one is trusted before reading it. */
  waiting(): DataFolder[];
  /** `main` if this process can write there, or else the safest fallback that it can write to. */
  writable(): DataFolder | undefined;
  /** Where to keep a second copy of what has to wait in the working tree, if there is such a place. */
  spare(): DataFolder | undefined;
}

/** `kind` names the folder, such as `session`. All worktrees of a repository share it. Nothing is made. */
export function dataFolders(root: string, kind: string): DataFolders {
  const worktree = findWorktree(root);
  const project = mainRoot(root, worktree);
  const folder = (area: DataFolder["area"], base: string, path: string) =>
    new DataFolder(area, base, posix.join(path, kind), project);
  const inHome = (path = homeDataPath(project)) => folder("home", amkHome(), path);
  const inWorktree = (base: string) => folder("worktree", base, IN_WORKTREE);
  const hasGit = worktree !== undefined && ownsGitFolder(worktree);
  const inTemp = () =>
    folder("temp", tempBase(), tempDataPath(project, hasGit ? worktree.commonFolder : root));
  const main = hasGit ? folder("git", worktree.commonFolder, pathInGitFolder(root, worktree)) : inHome();

  return {
    main,
    waiting() {
      const homes = hasHomeData() ? [...earlierHomeDataPaths(project), homeDataPath(project)] : [];
      return [
        ...rootsHolding(root, posix.join(IN_WORKTREE, kind), worktree)
          .map(inWorktree)
          .filter((each) => !isPythonKits(each)),
        ...[...new Set(homes)].map(inHome).filter((each) => each.location !== main.location && each.exists),
        ...(hasTempBase() ? [inTemp()].filter((each) => each.exists) : []),
      ];
    },
    spare: () => (hasTempBase({ create: true }) ? [inTemp()].find((each) => each.isWritable) : undefined),
    writable: () => (main.isWritable ? main : [inHome(), inWorktree(root)].find((each) => each.isWritable)),
  };
}

/** Whether the folder holds the Python kit's logs, and nothing of amk's. That kit's users often commit them. */
function isPythonKits({ base, location, path }: DataFolder): boolean {
  try {
    assertNoLinks(base, path);
    const names = readdirSync(location).filter((name) => name !== ".gitignore");
    return names.length > 0 && names.every((name) => isPythonKitData(`${path}/${name}`));
  } catch {
    return false;
  }
}

/** The folder that holds every kind of a project's private data. It may not exist yet. */
export function privateDataBase(root: string): DataFolder {
  return dataFolders(root, "").main;
}

/** A root below the top of its repository is a project of its own. */
function pathInGitFolder(root: string, worktree: Worktree): string {
  const inner = relative(worktree.folder, root);
  return inner === "" ? "amk" : `amk/roots/${folderNameFor(inner)}`;
}
