// Which of several files that define one name a given file most likely loads.
import { isTestFile } from "@amk/core/source";
import { folderOf, foldersUpFrom, isWithin } from "../paths.js";

/** What tests define, their stubs and patches above all, is not there when the rest of a project runs. */
export function visibleFrom(user: string, paths: readonly string[]): readonly string[] {
  return isTestFile(user) ? paths : paths.filter((path) => !isTestFile(path));
}

/** Those in the smallest folder that also holds `user`; or `user` alone, if it is among them. */
export function closestTo(user: string, paths: readonly string[]): readonly string[] {
  if (paths.length <= 1) return paths;
  if (paths.includes(user)) return [user];
  for (const folder of foldersUpFrom(folderOf(user))) {
    const within = paths.filter((path) => isWithin(path, folder));
    if (within.length > 0) return within;
  }
  return paths;
}
