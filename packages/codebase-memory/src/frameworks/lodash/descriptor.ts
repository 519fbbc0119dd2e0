import type { Framework } from "../descriptor.js";

export const lodash: Framework = {
  name: "Lodash",
  family: "javascript",
  types: async () => (await import("./types.js")).types,
};
