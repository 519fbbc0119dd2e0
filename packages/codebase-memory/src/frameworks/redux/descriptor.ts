import type { Framework } from "../descriptor.js";

export const redux: Framework = {
  name: "Redux Toolkit",
  family: "javascript",
  types: async () => (await import("./types.js")).types,
};
