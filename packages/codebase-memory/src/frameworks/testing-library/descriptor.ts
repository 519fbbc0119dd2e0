import type { Framework } from "../descriptor.js";

export const testingLibrary: Framework = {
  name: "Testing Library",
  family: "javascript",
  types: async () => (await import("./types.js")).types,
};
