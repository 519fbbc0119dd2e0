import type { Framework } from "../descriptor.js";

export const react: Framework = {
  name: "React",
  family: "javascript",
  types: async () => (await import("./types.js")).types,
};
