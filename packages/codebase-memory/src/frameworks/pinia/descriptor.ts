import type { Framework } from "../descriptor.js";

export const pinia: Framework = {
  name: "Pinia",
  family: "javascript",
  types: async () => (await import("./types.js")).types,
};
