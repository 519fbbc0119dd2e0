import { closeSync, fsyncSync, openSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { systemErrorCode } from "../errors.js";

/** Far longer than a system keeps a change in memory only. */
const UNSYNCED_FOR_MS = 300_000;

/** Windows and some network disks cannot sync a folder, and a folder above the project may be closed to this user. */
const CANNOT_SYNC = ["EINVAL", "ENOTSUP", "EISDIR", "EPERM", "EACCES", "EROFS", "EBADF"];

/** Returns once the disk has the file's content. Its name needs `syncFolder`. */
export function syncFile(file: string): void {
  syncPath(file, process.platform === "win32" ? "r+" : "r");
}

/**
 * Returns once the disk has the names in `folder`. If the folder is new, whoever made it, its own name may
 * not be on the disk yet, so the folder above it is synced too.
 */
export function syncFolder(folder: string): void {
  try {
    syncPath(folder, "r");
  } catch (error) {
    if (!CANNOT_SYNC.includes(systemErrorCode(error) ?? "")) throw error;
    return;
  }
  const { birthtimeMs, ctimeMs } = statSync(folder);
  const mayBeNew = Date.now() - (birthtimeMs || ctimeMs) < UNSYNCED_FOR_MS;
  if (mayBeNew && dirname(folder) !== folder) syncFolder(dirname(folder));
}

/** Removes a file or a folder, if it is there, so that a power cut does not bring it back. */
export function removePath(path: string): void {
  rmSync(path, { recursive: true, force: true });
  if (statSync(dirname(path), { throwIfNoEntry: false })) syncFolder(dirname(path));
}

function syncPath(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
