import { lstatSync, readdirSync, rmSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { compiledCodeFolder } from "../compiled-code.js";
import { hash } from "../hash.js";

/** Each install, and each version of Node, has files of its own. This is room for several. */
const MAX_BYTES = 128_000_000;
/** A cache's name, or its draft's. */
const OWN_NAME = /-v\d+\.\d+\.\d+/;

/**
 * Where the script `owner` keeps one kind of run, or `undefined` for a user without a home. The name holds the script's
 * place and not its build, so that an update replaces the file.
 */
export function cacheFileOf(kind: string, owner: string): string | undefined {
  try {
    const folder = compiledCodeFolder();
    // With an empty HOME, it would lie in the project.
    if (!isAbsolute(folder)) return undefined;
    return join(folder, `${kind}-${hash(owner)}-${process.version}-${process.arch}`);
  } catch {
    // HOME is unset, and the system has no record of the user.
    return undefined;
  }
}

/** Removes the files that have gone unused for longest, such as those of an install that is gone, until the rest fit. */
export function trimCacheFolder(folder: string): void {
  const files = readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = OWN_NAME.test(name) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
    return stats?.isFile() ? { path, size: stats.size, usedAt: Math.max(stats.atimeMs, stats.mtimeMs) } : [];
  });
  let total = 0;
  for (const { path, size } of files.sort((a, b) => b.usedAt - a.usedAt)) {
    total += size;
    if (total > MAX_BYTES) rmSync(path, { force: true });
  }
}
