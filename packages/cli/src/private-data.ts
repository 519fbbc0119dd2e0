import { dataFolders, PrivateFiles } from "@amk/core/project";
import { installedPackages } from "./catalog.js";

/** The kinds of private data that are plain files, and that amk 1.0 kept in the working tree. */
export const FILE_KINDS = ["learning", "replaced", "view"];
export const SESSION_KIND = "session";

/**
 * Moves private data out of the working tree, whichever command runs, so that none waits there for its own skill to be
 * used. It never fails: the command that needs the data meets the same fault and reports it, and so does `doctor`.
 */
export async function collectPrivateData(findRoot: () => string): Promise<void> {
  collectPrivateFiles(findRoot);
  try {
    const root = findRoot();
    if (dataFolders(root, SESSION_KIND).waiting().length === 0) return;
    for (const { skill } of await installedPackages(["session-memory"]))
      for (const data of (await skill?.privateData?.({ root })) ?? []) data.collect?.();
  } catch {
    // The store stays where it is.
  }
}

/** The part of that work which a hook does. Session memory's own hooks move its store, without waiting for a lock. */
export function collectPrivateFiles(findRoot: () => string): void {
  for (const kind of FILE_KINDS) {
    try {
      // Opening the files moves them.
      void new PrivateFiles(findRoot(), kind);
    } catch {
      // The other kinds can still be moved.
    }
  }
}
