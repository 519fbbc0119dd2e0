import { isBuiltin } from "node:module";
import type { Link, Linker, Project } from "../description.js";
import { folderOf, foldersUpFrom, joinPath } from "../paths.js";
import { Packages } from "./packages.js";

/** No package can have such a name, so it is a bundler's alias for something in the project. */
const ALIAS = /^(@\/|~|#|\$)/;

export function javascriptLinker(project: Project): Linker {
  const packages = new Packages(project);
  const linkTo = (file: string | undefined): Link => (file === undefined ? "missing" : { unit: file });

  return (written, importer) => {
    const specifier = written.replace(/\?.*/, "");
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const path = joinPath(folderOf(importer), specifier);
      const asFolder = specifier.endsWith("/") || specifier.endsWith(".");
      const file = packages.firstFile([asFolder ? joinPath(path, "index") : path]);
      const entry = packages.all.has(path) ? packages.exported(path, ".") : undefined;
      // A style sheet or an image has no symbols, but its import is not missing.
      const asset = project.paths.has(path) ? path : undefined;
      return linkTo(file ?? entry ?? asset ?? packages.builtFrom(path, importer));
    }

    const { mapped, based } = packages.tsconfigs.candidates(specifier, importer);
    const configured = packages.firstFile(isBuiltin(specifier) ? mapped : [...mapped, ...based]);
    if (configured !== undefined) return { unit: configured };
    const asset = mapped.find((path) => project.paths.has(path));
    if (asset !== undefined) return { unit: asset };
    // SvelteKit declares this alias in a generated file, which git ignores.
    if (/^\$lib(\/|$)/.test(specifier)) {
      const inLibrary = (folder: string) => joinPath(folder, "src/lib", specifier.slice("$lib/".length));
      return linkTo(packages.firstFile(foldersUpFrom(folderOf(importer)).map(inLibrary)));
    }
    if (specifier.startsWith("#")) return linkTo(packages.imported(specifier, importer));

    const workspace = isBuiltin(specifier) ? undefined : packages.named(specifier, importer);
    if (workspace) return linkTo(packages.exported(workspace.folder, workspace.subpath));
    return ALIAS.test(specifier) ? "missing" : "external";
  };
}
