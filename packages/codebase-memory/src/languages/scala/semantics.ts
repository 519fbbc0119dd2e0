import type { Linker, Semantics, Units } from "../description.js";
import { LABELLED } from "../labelled/semantics.js";
import { splitQualifiedName } from "../nominal/qualified-names.js";
import { stemOf } from "../paths.js";
import { words } from "../words.js";
import { PRELUDE } from "./prelude.js";

export const scalaSemantics: Semantics = {
  ...LABELLED,
  prelude: { path: "prelude.scala", text: PRELUDE },
  globals: words("assert() require() print() println() classOf implicitly summon identity()"),
  unitOf: (_, packageName = "") => packageName,
  linker: (_, units) => scalaLinker(units),
  inheritance: "linearized",
  unitsSpanProjects: true,
  gettersAreCalled: true,
};

/** A package may be written relative to any package around the file's own. */
function scalaLinker(units: Units): Linker {
  const packages = new Map([...units].flatMap(([unit, paths]) => paths.map((path) => [path, unit] as const)));
  return (specifier, importer) => {
    const { packageName, inside } = splitQualifiedName(specifier.replace(/^_root_\./, ""));
    const around = (packages.get(importer) ?? "").split(".");
    const relative = around
      .map((_, depth) => [...around.slice(0, depth + 1), packageName].join("."))
      .reverse();
    const unit = [packageName, ...relative].find((name) => units.has(name));
    // If the last part is a package too, the name is of no member.
    if (!unit || !packageName || units.has(`${unit}.${inside[0]}`)) return "external";
    return { unit, path: units.get(unit)?.find((each) => stemOf(each) === inside[0]) };
  };
}
