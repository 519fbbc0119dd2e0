import { rmdirSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { assertNoLinks } from "@amk/core/project";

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
