import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";

const PREFIX = ".amk-draft-";
const ABANDONED_AFTER_MS = 3_600_000;

const sweptFolders = new Set<string>();

/** Whether a folder of this name holds a draft, and so is nobody's data. */
export const isDraftName = (name: string): boolean => name.startsWith(PREFIX);

/**
 * A place for the next content of a file, on the same disk, so that one rename puts it in the file's place.
 *
 * The draft lies in a folder called `.git`. Git never lists a path with that name in it, and packagers skip it too. So
 * what a killed process leaves is hidden at every moment, without an ignore file that a full disk could leave empty.
 */
export class Draft {
  /** Nothing is there until the caller writes it. */
  readonly path: string;
  /** What `discard` removes. */
  readonly folder: string;

  constructor(file: string) {
    removeAbandoned(dirname(file));
    this.folder = mkdtempSync(join(dirname(file), PREFIX));
    this.path = join(this.folder, ".git", "draft");
    try {
      mkdirSync(dirname(this.path));
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  /** Call it after the rename too. */
  discard(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Judged by age, because the process that owns a draft may be in a sandbox, where its id cannot be seen. */
function removeAbandoned(folder: string): void {
  if (sweptFolders.has(folder)) return;
  sweptFolders.add(folder);
  try {
    for (const name of readdirSync(folder).filter(isDraftName)) {
      const path = join(folder, name);
      if (Date.now() - lstatSync(path).mtimeMs > ABANDONED_AFTER_MS) rmSync(path, { recursive: true });
    }
  } catch {
    // It belongs to another user, or another process has just removed it. The write can go on.
  }
}
