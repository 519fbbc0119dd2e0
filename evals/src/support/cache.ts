import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

function cacheFolder(): string {
  const { AMK_EVAL_CACHE, XDG_CACHE_HOME } = process.env;
  const folder = AMK_EVAL_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "amk-evals");
  mkdirSync(folder, { recursive: true });
  return realpathSync(folder);
}

/** Lends `work` an empty folder in the cache, and removes it afterwards. */
export async function withScratchFolder<Result>(
  work: (folder: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(cacheFolder(), "scratch-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * The path of a file or folder in the cache. When it is missing, `make` creates it at a draft path
 * that is then moved into place, so an interrupted run leaves nothing half made.
 */
export async function cached(key: string, make: (draft: string) => void | Promise<void>): Promise<string> {
  const path = join(cacheFolder(), key);
  if (existsSync(path)) return path;

  await withScratchFolder(async (scratch) => {
    const draft = join(scratch, "draft");
    await make(draft);
    mkdirSync(dirname(path), { recursive: true });
    // Another run may have finished first.
    if (!existsSync(path)) renameSync(draft, path);
  });
  return path;
}
