import type { Framework } from "../descriptor.js";

export const entityFramework: Framework = {
  name: "EF Core",
  family: "csharp",
  types: async () => (await import("./types.js")).types,
};
