import type { Link, Linker, Project } from "../description.js";
import { oncePerFolder } from "../once-per-folder.js";
import { fileNameOf, folderOf, foldersUpFrom, joinPath, nearestTo } from "../paths.js";
import { STANDARD_LIBRARY } from "./standard-library.js";

/** A module's unit is its path without the extension, and a package's unit is its folder. */
export function unitOf(path: string): string {
  return path.replace(/\.\w+$/, "").replace(/(^|\/)__init__$/, "");
}

/**
 * Python finds modules on a search path that is only known at run time. This tries the folders that such a
 * path usually holds: those around the importer, their `src`, and wherever else a top-level package lies.
 */
export function pythonLinker(project: Project): Linker {
  const files = [...project.paths].filter((path) => project.familyOf(path) === "python");
  const modules = new Set(files.map(unitOf));
  const folders = new Set(files.flatMap((path) => foldersUpFrom(folderOf(path))));
  const packages = new Set(files.filter((path) => fileNameOf(path).startsWith("__init__.")).map(folderOf));

  const isInPackage = (folder: string) => foldersUpFrom(folder).some((each) => packages.has(each));
  const rootsByPackage = new Map<string, string[]>();
  for (const folder of folders) {
    const root = folderOf(folder);
    const isTopLevel = packages.has(folder)
      ? !packages.has(root)
      : fileNameOf(root) === "src" && !isInPackage(root);
    if (!isTopLevel || folder === "") continue;
    rootsByPackage.set(fileNameOf(folder), [...(rootsByPackage.get(fileNameOf(folder)) ?? []), root]);
  }

  const linkTo = (unit: string): Link => (modules.has(unit) || folders.has(unit) ? { unit } : "missing");

  return oncePerFolder((specifier, importer) => {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const path = specifier.slice(dots).replaceAll(".", "/");
    if (dots > 0) return linkTo(joinPath(folderOf(importer), "../".repeat(dots - 1), path));

    const [top = "", ...rest] = path.split("/");
    // The root may itself be a package, when it was chosen from within a larger project.
    if (packages.has("") && top === project.name) return linkTo(rest.join("/"));

    const around = foldersUpFrom(folderOf(importer)).filter((folder) => !packages.has(folder));
    if (STANDARD_LIBRARY.has(top)) {
      // A module of the standard library is hidden only by a module in the folder of the running script.
      const shadow = joinPath(around[0] ?? "", path);
      return around.length > 0 && modules.has(shadow) ? { unit: shadow } : "external";
    }

    const near = around.flatMap((folder) => [folder, joinPath(folder, "src")]);
    const elsewhere = rootsByPackage.get(top) ?? [];
    const holding = (root: string) => modules.has(joinPath(root, path));
    const root =
      near.find(holding) ??
      nearestTo(importer, elsewhere.filter(holding)) ??
      [...near, ...elsewhere].find((each) => folders.has(joinPath(each, path)));
    if (root !== undefined) return { unit: joinPath(root, path) };
    return [...near, ...elsewhere].some((each) => packages.has(joinPath(each, top))) ? "missing" : "external";
  });
}
