import type { Linker, Semantics, Units } from "../description.js";
import { words } from "../words.js";
import { PRELUDE } from "./prelude.js";

export const csharpSemantics: Semantics = {
  prelude: { path: "prelude.cs", text: PRELUDE },
  globals: words(`
    Activator Array Console Convert DateTime Debug Enum Environment File GC Guid Math Path String TimeSpan
    nameof()`),
  unitOf: (_, namespace = "") => namespace,
  linker: (_, units) => csharpLinker(units),
  inheritance: "linearized",
  // A class inherits no method from an interface, whose name starts with `I` by convention.
  mayHaveMethod: (type) => !/^I[A-Z]/.test(type),
  constructorName: "constructor",
  sharesUnitScope: true,
  unitsSpanProjects: true,
  wildcardsBindLocally: true,
  wildcardCarries: () => true,
};

/** A namespace may be written relative to any namespace around the file's own. `global` is the root namespace. */
function csharpLinker(units: Units): Linker {
  const namespaces = new Map(
    [...units].flatMap(([unit, paths]) => paths.map((path) => [path, unit] as const)),
  );
  return (specifier, importer) => {
    const around = (namespaces.get(importer) ?? "").split(".");
    const relative = around.map((_, depth) => [...around.slice(0, depth + 1), specifier].join("."));
    const unit = [specifier === "global" ? "" : specifier, ...relative.reverse()].find((name) =>
      units.has(name),
    );
    return unit === undefined ? "external" : { unit };
  };
}
