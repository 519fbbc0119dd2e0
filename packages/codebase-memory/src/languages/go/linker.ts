import type { Linker, Project } from "../description.js";
import { oncePerFolder } from "../once-per-folder.js";
import { fileNameOf, folderOf, foldersUpFrom, isWithin, joinPath, nearestTo } from "../paths.js";

const MODULE = /^[ \t]*module\s+(?:\(\s*)?"?([^\s"]+)/m;
const LOCAL_REPLACEMENT = /^[ \t]*(?:replace\s+)?(\S+)(?:[ \t]+v\S+)?[ \t]*=>[ \t]*(\.\S*)/gm;

/** Returns the folder of each module path in a project. */
function goModules(project: Project): { path: string; folder: string }[] {
  return [...project.paths]
    .filter((file) => fileNameOf(file) === "go.mod")
    .flatMap((file) => {
      const text = project.read(file) ?? "";
      const folder = folderOf(file);
      const own = MODULE.exec(text)?.[1];
      const replaced = [...text.matchAll(LOCAL_REPLACEMENT)].map(([, path = "", target = ""]) => ({
        path,
        folder: joinPath(folder, target),
      }));
      // The standard library's packages are imported without its module's name.
      return own === undefined ? replaced : [{ path: own === "std" ? "" : own, folder }, ...replaced];
    });
}

export function goLinker(project: Project): Linker {
  const packages = new Set([...project.paths].filter((path) => path.endsWith(".go")).map(folderOf));
  const modules = goModules(project);

  return oncePerFolder((specifier, importer) => {
    if (specifier.startsWith(".")) {
      const unit = joinPath(folderOf(importer), specifier);
      return packages.has(unit) ? { unit } : "missing";
    }
    const owners = modules.filter(({ path }) => isWithin(specifier, path));
    const inModules = owners.map(({ path, folder }) =>
      joinPath(folder, specifier.slice(path.length).replace(/^\//, "")),
    );
    const vendored = () =>
      foldersUpFrom(folderOf(importer)).map((folder) => joinPath(folder, "vendor", specifier));

    const exists = (folder: string) => packages.has(folder);
    const unit = nearestTo(importer, inModules.filter(exists)) ?? vendored().find(exists);
    if (unit !== undefined) return { unit };
    return owners.some(({ path, folder }) => path !== "" && !folder.startsWith(".."))
      ? "missing"
      : "external";
  });
}
