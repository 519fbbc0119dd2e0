import type { Semantics } from "../description.js";
import { CONSTRUCTOR } from "./functions.js";

/** What holds in each language whose files join into units, and whose imports bring in all of a unit's names. */
export const LABELLED = {
  globals: new Set<string>(),
  constructorName: CONSTRUCTOR,
  sharesUnitScope: true,
  wildcardsBindLocally: true,
  wildcardCarries: () => true,
  // The type of a dependency's member is not known, so what follows it may be one of the project's extensions.
  dependencies: { packageOf: () => undefined, knownDepth: () => 1 },
} satisfies Partial<Semantics>;
