import { isBuiltin } from "node:module";
import { isTestFile } from "@amk/core/source";
import type { Link, Linker, Project } from "../description.js";
import type { Alias, ImportSettings, Target } from "../import-rules.js";
import { folderOf, foldersUpFrom, isWithin, joinPath } from "../paths.js";
import { Packages } from "./packages.js";

/** No package can have such a name, so it is a bundler's alias for something in the project. */
const ALIAS = /^(@\/|~|#|\$)/;

/** One alias may lead to another. */
const MAX_ALIASES = 3;

const linkTo = (file: string | undefined): Link => (file === undefined ? "missing" : { unit: file });

export function javascriptLinker(project: Project, settings: readonly ImportSettings[]): Linker {
  const packages = new Packages(project);

  function fileAt(path: string, asFolder = false): string | undefined {
    const file = packages.firstFile([asFolder ? joinPath(path, "index") : path]);
    const entry = packages.all.has(path) ? packages.exported(path, ".") : undefined;
    // A style sheet or an image has no symbols, but its import is not missing.
    return file ?? entry ?? (project.paths.has(path) ? path : undefined);
  }

  function link(specifier: string, importer: string, depth: number): Link {
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const path = joinPath(folderOf(importer), specifier);
      return linkTo(fileAt(path, /[/.]$/.test(specifier)) ?? packages.builtFrom(path, importer));
    }

    const { mapped, based } = packages.tsconfigs.candidates(specifier, importer);
    const configured = packages.firstFile(isBuiltin(specifier) ? mapped : [...mapped, ...based]);
    if (configured !== undefined) return { unit: configured };
    const asset = mapped.find((path) => project.paths.has(path));
    if (asset !== undefined) return { unit: asset };

    const aliased = depth < MAX_ALIASES ? throughAliases(specifier, importer, depth) : undefined;
    if (aliased !== undefined && aliased !== "missing") return aliased;
    const plain = withoutAliases(specifier, importer);
    return plain === "external" ? (aliased ?? plain) : plain;
  }

  function throughAliases(specifier: string, importer: string, depth: number): Link | undefined {
    const all = settings.flatMap(({ folder, aliases = [] }) => (isWithin(importer, folder) ? aliases : []));
    // A test runner's stand-in for a dependency is not what the application runs.
    const applies = ({ isForTests, isOptional }: Alias) =>
      isOptional
        ? !isBuiltin(specifier)
        : !isForTests || isTestFile(importer) || !packages.isDependency(specifier, importer);
    const follow = (target: Target): Link => {
      if (target === "external") return target;
      if ("path" in target) return linkTo(fileAt(target.path));
      return link(target.specifier, importer, target.specifier === specifier ? MAX_ALIASES : depth + 1);
    };

    let outcome: Link | undefined;
    for (const alias of [
      ...all.filter(({ isForTests }) => !isForTests),
      ...all.filter(({ isForTests }) => isForTests),
    ]) {
      const targets = alias.targetsOf(specifier);
      if (!targets || !applies(alias)) continue;
      const found = targets.map(follow).find((each) => each !== "missing");
      if (found) return found;
      if (!alias.isOptional) outcome = "missing";
    }
    return outcome;
  }

  function withoutAliases(specifier: string, importer: string): Link {
    // SvelteKit declares this alias in a generated file, which git ignores.
    if (/^\$lib(\/|$)/.test(specifier)) {
      const inLibrary = (folder: string) => joinPath(folder, "src/lib", specifier.slice("$lib/".length));
      return linkTo(packages.firstFile(foldersUpFrom(folderOf(importer)).map(inLibrary)));
    }
    if (specifier.startsWith("#")) return linkTo(packages.imported(specifier, importer));

    const workspace = isBuiltin(specifier) ? undefined : packages.named(specifier, importer);
    if (workspace) return linkTo(packages.exported(workspace.folder, workspace.subpath));
    return ALIAS.test(specifier) ? "missing" : "external";
  }

  return (written, importer) => link(written.replace(/\?.*/, ""), importer, 0);
}
