import type { Framework } from "../descriptor.js";

export const vueuse: Framework = {
  name: "VueUse",
  family: "javascript",
  types: async () => (await import("./types.js")).types,
};
