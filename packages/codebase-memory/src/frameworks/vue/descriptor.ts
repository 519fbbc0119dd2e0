import type { Framework } from "../descriptor.js";

export const vue: Framework = {
  name: "Vue",
  family: "javascript",
  types: async () => (await import("./types.js")).types,
};
