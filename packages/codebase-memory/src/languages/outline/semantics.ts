import type { Semantics } from "../description.js";

/** Imports are not followed, so every file is a unit of its own. */
export const outlineSemantics: Semantics = {
  globals: new Set(),
  unitOf: (path) => path,
  linker: () => () => "external",
  inheritance: "nearest-first",
  wildcardCarries: () => false,
};
