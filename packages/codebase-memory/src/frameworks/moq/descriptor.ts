import type { Framework } from "../descriptor.js";

export const moq: Framework = {
  name: "Moq",
  family: "csharp",
  types: async () => (await import("./types.js")).types,
};
