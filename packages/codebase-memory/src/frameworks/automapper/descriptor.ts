import type { Framework } from "../descriptor.js";

export const automapper: Framework = {
  name: "AutoMapper",
  family: "csharp",
  types: async () => (await import("./types.js")).types,
};
