import type { Linker, Semantics, Units } from "../description.js";
import { splitQualifiedName } from "../nominal/qualified-names.js";
import { stemOf } from "../paths.js";
import { words } from "../words.js";
import { PRELUDE } from "./prelude.js";
import { mayHaveMethod } from "./standard-methods.js";

export const jvmSemantics: Semantics = {
  prelude: { path: "prelude.java", text: PRELUDE },
  globals: words(`
    Boolean Byte Character Double Enum Float Integer Long Math Object Runtime Short String StringBuilder
    System Thread check() checkNotNull() emptyList() emptyMap() emptySet() error()
    lazy() mapOf() maxOf() minOf() mutableMapOf() print() println() repeat() require() requireNotNull()`),
  unitOf: (_, packageName = "") => packageName,
  linker: (_, units) => jvmLinker(units),
  inheritance: "linearized",
  mayHaveMethod,
  hasLambdaReceivers: true,
  constructorName: "constructor",
  sharesUnitScope: true,
  unitsSpanProjects: true,
  wildcardsBindLocally: true,
  wildcardCarries: () => true,
};

function jvmLinker(units: Units): Linker {
  return (specifier) => {
    const { packageName, inside } = splitQualifiedName(specifier);
    const paths = units.get(packageName);
    if (!paths) return "external";
    const path = paths.find((each) => stemOf(each) === inside[0]);
    return { unit: packageName, path };
  };
}
