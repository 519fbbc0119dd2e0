import { statSync } from "node:fs";
import { isAbsolute, sep } from "node:path";

/** The parts of a file's or a folder's status that change with its contents. */
export interface Stamp {
  mtimeMs: number;
  ctimeMs: number;
  size: number;
  ino: number;
}

const MISSING: Stamp = { mtimeMs: 0, ctimeMs: 0, size: 0, ino: 0 };
const NO_THROW = { throwIfNoEntry: false };

/** `path` is absolute or relative to `root`. Each part is zero for a path that cannot be reached. */
export function readStamp(root: string, path: string): Stamp {
  try {
    // `join` is avoided because it takes as long as the system call.
    const stats = statSync(isAbsolute(path) ? path : root + sep + path, NO_THROW);
    return stats
      ? { mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs, size: stats.size, ino: stats.ino }
      : MISSING;
  } catch {
    return MISSING;
  }
}

export function isMissing(stamp: Stamp): boolean {
  return stamp === MISSING;
}

export function isSameStamp(a: Stamp, b: Stamp): boolean {
  return a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs && a.size === b.size && a.ino === b.ino;
}
