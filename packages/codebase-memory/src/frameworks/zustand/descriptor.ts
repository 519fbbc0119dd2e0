import type { Framework } from "../descriptor.js";

export const zustand: Framework = {
  name: "Zustand",
  family: "javascript",
  types: async () => (await import("./types.js")).types,
};
