import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { assertNoLinks, dataFolders, PrivateFiles } from "@amk/core/project";
import { installedPackages } from "./catalog.js";

/** The kinds of private data that are plain files, and that amk 1.0 or a sandbox may leave in the working tree. */
const FILE_KINDS = ["learning", "replaced", "specs", "view"];

/** For each package that must collect its own data: a quick test of whether there is any, to save loading it. */
const WAITING: Record<string, (root: string) => boolean> = {
  "session-memory": (root) => dataFolders(root, "session").waiting().length > 0,
  // amk 1.0 kept no copies of private specs.
  "spec-first": (root) => hasPrivateSpec(root) && !dataFolders(root, "specs").main.exists,
};

function hasPrivateSpec(root: string): boolean {
  const work = join(root, ".agent/work");
  if (!existsSync(work)) return false;
  assertNoLinks(root, ".agent/work");
  return readdirSync(work).some((name) => existsSync(join(work, name, ".gitignore")));
}

/**
 * Moves private data out of the working tree, whichever command runs, so that none waits there for its own skill to be
 * used. It never fails: the command that needs the data meets the same fault and reports it, and so does `doctor`.
 */
export async function collectPrivateData(findRoot: () => string): Promise<void> {
  collectPrivateFiles(findRoot);
  for (const [name, isWaiting] of Object.entries(WAITING)) {
    try {
      const root = findRoot();
      for (const { skill } of isWaiting(root) ? await installedPackages([name]) : [])
        for (const data of (await skill?.privateData?.({ root })) ?? []) data.collect?.();
    } catch {
      // The data stays where it is.
    }
  }
}

/** The part of that work which a hook does. Session memory's own hooks move its store, without waiting for a lock. */
export function collectPrivateFiles(findRoot: () => string): void {
  for (const kind of FILE_KINDS) {
    try {
      PrivateFiles.collect(findRoot(), kind);
    } catch {
      // The other kinds can still be moved.
    }
  }
}
