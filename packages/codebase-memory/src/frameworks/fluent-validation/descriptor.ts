import type { Framework } from "../descriptor.js";

export const fluentValidation: Framework = {
  name: "FluentValidation",
  family: "csharp",
  types: async () => (await import("./types.js")).types,
};
