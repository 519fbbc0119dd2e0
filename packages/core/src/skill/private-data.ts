/**
 * Something that a skill keeps for its user and cannot rebuild, as `amk backup` needs to know it. An archive holds
 * only names: where the data goes on a restore is what the skill declares there, on that machine and in that clone.
 */
export interface PrivateData {
  /** In lower case with hyphens, such as `session-store`. Archives know the data by it, so it never changes. */
  name: string;
  /** For people, such as "conversations and facts". */
  description: string;
  /**
   * Where `folder` starts: at the project's root, at amk's home, or at the project's private data, which lies outside
   * the working tree and is shared by all worktrees.
   */
  scope: "project" | "user" | "private";
  /** With forward slashes. In the scope `project` it lies under `.agent/`. It need not exist. */
  folder: string;
  /** The names of the files in `folder`. Without this, everything in and below it. A database must be named. */
  files?: readonly string[];
  /**
   * How it is copied while others write:
   * - `files`: each whole.
   * - `ledger`: files to which lines are only appended, each up to its last complete line.
   * - `database`: SQLite, as of one moment, with what its log holds.
   */
  kind: "files" | "ledger" | "database";
  /** For project data that linked worktrees share: the project's root in the main one. */
  root?: string;
  /** Left out of a backup unless the user names it. */
  optional?: boolean;
  /** The user may commit it, so it keeps its own ignore files. A restore hides any other project data from git. */
  mayBeCommitted?: boolean;
  /** Files or folders in `folder` that are derived from it. They are never archived, and a restore deletes them. */
  caches?: readonly string[];
  /** Moves into `folder` any of the data that waits elsewhere. Returns false if some has to stay where it is. */
  collect?(): boolean | Promise<boolean>;
  /** For when `collect` returns false: writes all the data into an empty folder, laid out as in `folder`. */
  copyTo?(folder: string): void | Promise<void>;
  /**
   * For a database: edits the backup's before it replaces the current one, as to keep out what was forgotten since.
   * Both paths are of private copies.
   */
  beforeRestore?(files: { backup: string; current: string }): void | Promise<void>;
}
