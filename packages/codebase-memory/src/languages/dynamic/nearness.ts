// When several files define one name, these rules choose the file that a given file most likely loads.
import { isTestFile } from "@amk/core/source";
import { folderOf, foldersUpFrom, isWithin } from "../paths.js";

/** Code outside the tests cannot see what the tests define, such as their stubs and patches. */
export function visibleFrom(user: string, paths: readonly string[]): readonly string[] {
  return isTestFile(user) ? paths : paths.filter((path) => !isTestFile(path));
}

/**
 * Returns `user` alone if it is one of the paths. Otherwise returns the paths in the smallest folder that also holds
 * `user`.
 */
export function closestTo(user: string, paths: readonly string[]): readonly string[] {
  if (paths.length <= 1) return paths;
  if (paths.includes(user)) return [user];
  for (const folder of foldersUpFrom(folderOf(user))) {
    const within = paths.filter((path) => isWithin(path, folder));
    if (within.length > 0) return within;
  }
  return paths;
}
