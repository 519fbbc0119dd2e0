import type { Linker, Project, Semantics, Units } from "../description.js";
import { LABELLED } from "../labelled/semantics.js";
import { fileNameOf, folderOf, joinPath, nearestTo } from "../paths.js";
import { PRELUDE } from "./prelude.js";

export const dartSemantics: Semantics = {
  ...LABELLED,
  prelude: { path: "prelude.dart", text: PRELUDE },
  // A library's parts give its path as their package.
  unitOf: (path, library) => library ?? path,
  linker: dartLinker,
  inheritance: "linearized",
  sharesUnitImports: true,
  wildcardCarries: (name) => !name.startsWith("_"),
};

/** `package:name/a.dart` is `lib/a.dart` beside the nearest `pubspec.yaml` that has that name. */
function dartLinker(project: Project, units: Units): Linker {
  const folders = new Map<string, string[]>();
  for (const path of project.paths) {
    const manifest = fileNameOf(path) === "pubspec.yaml" ? project.read(path) : undefined;
    const name = manifest && /^\uFEFF?name:\s*["']?(\w+)/m.exec(manifest)?.[1];
    if (name) folders.set(name, [...(folders.get(name) ?? []), folderOf(path)]);
  }
  const unitsByPath = new Map(
    [...units].flatMap(([unit, paths]) => paths.map((path) => [path, unit] as const)),
  );

  return (specifier, importer) => {
    const [, name, inside = ""] = /^package:([^/]+)\/(.*)/.exec(specifier) ?? [];
    const root = name === undefined ? undefined : nearestTo(importer, folders.get(name) ?? []);
    if (root === undefined && specifier.includes(":")) return "external";
    // A path from the root starts at the importer's own `lib`.
    const from = specifier.startsWith("/") ? importer.replace(/(?<=(^|\/)lib)\/.*/, "") : folderOf(importer);
    const path = root === undefined ? joinPath(from, specifier) : joinPath(root, "lib", inside);
    const unit = unitsByPath.get(path);
    if (unit !== undefined) return { unit, path };
    // Generated files are seldom committed.
    return /\.\w+\.dart$|\/(gen|generated|l10n)\//.test(path) ? "external" : "missing";
  };
}
