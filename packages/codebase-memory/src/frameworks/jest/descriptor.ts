import type { Framework } from "../descriptor.js";

export const jest: Framework = {
  name: "Jest",
  family: "javascript",
  imports: async () => (await import("./imports.js")).imports,
  types: async () => (await import("./types.js")).types,
};
