export interface FileListing {
  /** Whether git gave the list, or a walk that reads `.gitignore` files did. */
  source: "git" | "walk";
  files: ListedFile[];
  /** What was left out. A folder stands for everything in it, and its path ends in a slash. */
  excluded: Exclusion[];
  /**
   * Folders and rule files, absolute or relative to the root, some of which may not exist. While the
   * `lstat` of each stays the same, or keeps failing, listing again gives the same result.
   */
  dependsOn: string[];
}

export interface ListedFile {
  path: string;
  tracked: boolean;
  /** `.agentignore` asks for it, so no built-in rule applies, not even those about content. */
  reincluded: boolean;
}

export type ExclusionReason =
  | "agentignore"
  | "binary"
  | "cache"
  | "dependency"
  | "empty-submodule"
  | "generated"
  | "git-ignored"
  | "link"
  | "lockfile"
  | "minified"
  | "nested-repository"
  | "secret"
  | "too-many-files"
  | "unreadable";

export interface Exclusion {
  path: string;
  reason: ExclusionReason;
  /** The rule that applied, in words. */
  detail: string;
}

export type Verdict = Omit<Exclusion, "path">;

/** What version control, or its ignore files alone, say about part of a project. Paths start at the root. */
export interface RepositoryView {
  /** Whether git tracks this file, or anything in this folder. */
  tracks(path: string): boolean;
  ignores(path: string, isFolder: boolean): boolean;
  isSubmodule(path: string): boolean;
  /** Whether this folder is a clone or a worktree that git leaves alone. */
  isOtherRepository(path: string): boolean;
}
