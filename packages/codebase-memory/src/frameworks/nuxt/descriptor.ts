import type { Framework } from "../descriptor.js";

export const nuxt: Framework = {
  name: "Nuxt",
  family: "javascript",
  imports: async () => (await import("./imports.js")).imports,
  types: async () => (await import("./types.js")).types,
};
