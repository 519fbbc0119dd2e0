import type { Link, Linker, Sharers, Units } from "../description.js";
import { closestTo, visibleFrom } from "../dynamic/nearness.js";
import { fileNameOf, folderOf, joinPath } from "../paths.js";
import { sharedName, standInName } from "./names.js";

/** Marks the start of a path whose folder is computed when the program runs. */
export const UNKNOWN_FOLDER = "*/";

/** Links `use` to the file that declares the name, and `include` to the file at the path. */
export function phpLinker(units: Units, sharers: Sharers): Linker {
  const byFileName = new Map<string, string[]>();
  for (const path of units.keys())
    byFileName.set(fileNameOf(path), [...(byFileName.get(fileNameOf(path)) ?? []), path]);

  function included(specifier: string, importer: string): Link {
    const beside = joinPath(folderOf(importer), specifier);
    if (units.has(beside)) return { unit: beside };
    if (specifier.startsWith("."))
      return specifier.endsWith(".php") && !/\bvendor\//.test(specifier) ? "missing" : "external";

    const ending = `/${specifier.replace(UNKNOWN_FOLDER, "")}`;
    const fitting = byFileName.get(fileNameOf(specifier))?.filter((path) => `/${path}`.endsWith(ending));
    return only(definingFiles(fitting ?? [], importer));
  }

  return (specifier, importer) => {
    if (specifier.includes(".")) return included(specifier, importer);
    const asFunction = sharedName("function", specifier);
    const names = [specifier, asFunction, standInName(asFunction), sharedName("const", specifier)];
    const declared = names.find((name) => sharers(name).length > 0);
    return declared ? only(definingFiles(sharers(declared), importer)) : "external";
  };
}

/**
 * A program can load only one definition of a name. If the defining files share a file name, they are copies in
 * separate applications, and the nearest is chosen. Otherwise, only running the program would show which is loaded.
 */
export function definingFiles(paths: readonly string[], user: string): readonly string[] {
  if (paths.includes(user)) return [user];
  const visible = visibleFrom(user, paths);
  const areCopies = new Set(visible.map(fileNameOf)).size === 1;
  const closest = areCopies ? closestTo(user, visible) : [];
  return closest.length === 1 ? closest : [];
}

function only([unit]: readonly string[]): Link {
  return unit === undefined ? "external" : { unit };
}
