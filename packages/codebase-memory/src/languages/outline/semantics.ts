import type { Semantics } from "../description.js";

/** Every file stands alone. */
export const outlineSemantics: Semantics = {
  globals: new Set(),
  unitOf: (path) => path,
  linker: () => () => "external",
  inheritance: "nearest-first",
  wildcardCarries: () => false,
};
