import type { Framework } from "../descriptor.js";

export const nsubstitute: Framework = {
  name: "NSubstitute",
  family: "csharp",
  types: async () => (await import("./types.js")).types,
};
