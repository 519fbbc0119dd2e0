import { rmdirSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { assertNoLinks } from "@amk/core/project";

export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path || folder === "." ? [] : [...foldersAbove(folder), folder];
}

/** Removes those of `folders` that hold nothing, the deepest first. */
export function removeEmptyFolders(root: string, folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    try {
      if (!isAbsolute(folder)) assertNoLinks(root, folder);
      rmdirSync(resolve(root, folder));
    } catch {
      // It is in use, or gone already.
    }
  }
}
