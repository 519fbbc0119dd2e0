import { lstatSync, mkdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { folderNameFor } from "./home-data.js";

// A sandbox may allow writing only to the working tree and the temporary folder. Cleaning erases the first and a
// restart may erase the second, so data that has to wait in the first has a second copy here.

export const tempBase = (): string => join(tmpdir(), `amk-waiting-${process.getuid?.() ?? "data"}`);

/** Others can write to the temporary folder too, so amk's folder there counts only if it is this user's alone. */
export function hasTempBase({ create = false } = {}): boolean {
  try {
    if (create) mkdirSync(tempBase(), { recursive: true, mode: 0o700 });
    const stats = lstatSync(tempBase(), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return false;
    return process.getuid === undefined || (stats.uid === process.getuid() && (stats.mode & 0o077) === 0);
  } catch {
    return false;
  }
}

/** `anchor` is a folder that lasts as long as the project, so that a later project at the same path gets another name. */
export function tempDataPath(root: string, anchor: string): string {
  const { ino, birthtimeMs } = statSync(anchor);
  return `${folderNameFor(root)}-${ino}-${Math.round(birthtimeMs)}`;
}
