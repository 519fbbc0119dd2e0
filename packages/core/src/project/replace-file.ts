import { linkSync, lstatSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Draft } from "./draft.js";
import { syncFolder } from "./sync.js";

export interface WriteOptions {
  /** By default only the owner can read the file. */
  mode?: number;
  /** Whether to wait until the disk has the file and its name. Only a cache or a hook's capture may turn it off. */
  sync?: boolean;
}

/**
 * Writes a draft and renames it, so that readers see the old content or the new and never half of either. A link at
 * `path` is replaced, not followed.
 */
export function replaceFile(path: string, content: string | Uint8Array, options: WriteOptions = {}): void {
  withDraft(path, content, options, (draft) => renameSync(draft, path));
}

/** Like `replaceFile`, but if anything is at `path` already, leaves it and returns false. */
export function createFile(path: string, content: string | Uint8Array, options: WriteOptions = {}): boolean {
  return withDraft(path, content, options, (draft) => {
    try {
      // Unlike a rename, this fails if another process has just made the file.
      linkSync(draft, path);
    } catch {
      if (lstatSync(path, { throwIfNoEntry: false })) return false;
      // The disk has no hard links.
      renameSync(draft, path);
    }
    return true;
  });
}

function withDraft<Result>(
  path: string,
  content: string | Uint8Array,
  { mode = 0o600, sync = true }: WriteOptions,
  putInPlace: (draft: string) => Result,
): Result {
  const draft = new Draft(path);
  let result: Result;
  try {
    writeFileSync(draft.path, content, { flag: "wx", mode, flush: sync });
    result = putInPlace(draft.path);
  } finally {
    draft.discard();
  }
  if (sync) syncFolder(dirname(path));
  return result;
}
