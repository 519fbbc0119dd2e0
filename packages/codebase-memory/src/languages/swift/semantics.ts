import type { Linker, Semantics, Units } from "../description.js";
import { LABELLED } from "../labelled/semantics.js";
import { fileNameOf, nearestTo } from "../paths.js";
import { extensionName, moduleOf, SYSTEM_TYPES } from "./modules.js";
import { PRELUDE } from "./prelude.js";

export const swiftSemantics: Semantics = {
  ...LABELLED,
  prelude: { path: "prelude.swift", text: PRELUDE },
  globals: SYSTEM_TYPES,
  unitOf: moduleOf,
  linker: (_, units) => swiftLinker(units),
  inheritance: "linearized",
  unitsSpanProjects: true,
  hasGlobalDeclarations: true,
  extensionName,
};

function swiftLinker(units: Units): Linker {
  return (name, importer) => {
    const named = [...units.keys()].filter((unit) => fileNameOf(unit) === name);
    const unit = nearestTo(importer, named);
    return unit === undefined ? "external" : { unit };
  };
}
