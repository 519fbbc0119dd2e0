import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Skill } from "@amk/core";
import { assertNoLinks, dataFolders, PrivateFiles } from "@amk/core/project";
import { loadSkill } from "./catalog.js";

/** The kinds of private data that are plain files, and that amk 1.0 or a sandbox may leave in the working tree. */
const FILE_KINDS = ["learning", "replaced", "specs", "view"];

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
  await copyPrivateSpecs(findRoot);
  const isWaiting = (root: string) => dataFolders(root, "session").waiting().length > 0;
  await collectFrom(() => loadSkill("session-memory", "load"), findRoot, isWaiting);
}

/** Nothing reports an edit that is made through the shell, so amk looks for one whenever it runs. It never fails. */
export function copyPrivateSpecs(findRoot: () => string): Promise<void> {
  return collectFrom(() => loadSkill("spec-first", "loadForHooks"), findRoot, hasPrivateSpec);
}

/** `isDue` is a quick test, which saves loading the skill. */
async function collectFrom(
  load: () => Promise<Skill | undefined>,
  findRoot: () => string,
  isDue: (root: string) => boolean,
): Promise<void> {
  try {
    const root = findRoot();
    const skill = isDue(root) ? await load() : undefined;
    for (const data of (await skill?.privateData?.({ root })) ?? []) await data.collect?.();
  } catch {
    // The data stays where it is.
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
