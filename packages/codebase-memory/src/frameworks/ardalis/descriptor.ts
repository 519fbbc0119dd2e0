import type { Framework } from "../descriptor.js";

export const ardalis: Framework = {
  name: "Ardalis.Specification",
  family: "csharp",
  types: async () => (await import("./types.js")).types,
};
