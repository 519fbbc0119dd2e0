import type { Linker, Semantics, Units } from "../description.js";
import { closestTo, visibleFrom } from "../dynamic/nearness.js";
import { knownMethods } from "../known-methods.js";
import { folderOf, joinPath } from "../paths.js";
import { isAutoloadPathOf, memberName } from "./keys.js";
import { CORE_CLASSES, PRELUDE } from "./prelude.js";

export const rubySemantics: Semantics = {
  prelude: { path: "prelude.rb", text: PRELUDE },
  globals: new Set(),
  unitOf: (path) => path,
  linker: (_, units) => rubyLinker(units),
  chooseSharers,
  openClassMember: memberName,
  inheritance: "linearized",
  mayHaveMethod: knownMethods([
    ["Comparable", "< <= == > >= between? clamp"],
    ["Forwardable", "def_delegator def_delegators def_instance_delegator def_instance_delegators delegate"],
    ["Concern", "append_features class_methods included prepend_features prepended"],
    ["Singleton", "clone dup instance"],
  ]),
  // These three options expose the functions of each file that is required directly, and of no others.
  sharesUnitScope: true,
  wildcardsBindLocally: true,
  wildcardCarries: () => true,
  externalsHoldAnything: true,
};

function chooseSharers(name: string, units: readonly string[], user: string): readonly string[] {
  if (CORE_CLASSES.has(name)) return [];
  const visible = visibleFrom(user, units);
  // Every opening of a class may add to its ancestors.
  if (visible.length <= 1 || /[#.]_(included|prepended)_$/.test(name)) return visible;
  if (/[#.]/.test(name) || visible.includes(user)) return closestTo(user, visible);

  // If several files open a class, one of them is chosen as its definition.
  const homes = visible.filter((path) => isAutoloadPathOf(name, path));
  const closest = closestTo(user, homes.length > 0 ? homes : visible);
  return closest.toSorted((a, b) => a.length - b.length).slice(0, 1);
}

/** The folders that gems, Rails and test runners put on the load path. */
const LOAD_PATH = /(?<=^|\/)(?:lib|spec|test|app\/\w+)\//g;

function rubyLinker(units: Units): Linker {
  const byFeature = new Map<string, string[]>();
  for (const path of units.keys()) {
    const starts = [...path.matchAll(LOAD_PATH)].map(({ 0: folder, index }) => index + folder.length);
    for (const start of starts)
      byFeature.set(path.slice(start), [...(byFeature.get(path.slice(start)) ?? []), path]);
  }

  return (specifier, importer) => {
    const file = /\.(rb|rake|ru)$/.test(specifier) ? specifier : `${specifier}.rb`;
    const isRelative = specifier.startsWith(".");
    const onLoadPath = isRelative
      ? []
      : closestTo(importer, visibleFrom(importer, byFeature.get(file) ?? []));
    const places = isRelative ? [joinPath(folderOf(importer), file), joinPath(file)] : [...onLoadPath, file];
    const unit = places.find((path) => path !== importer && units.has(path));
    return unit === undefined ? (isRelative ? "missing" : "external") : { unit };
  };
}
