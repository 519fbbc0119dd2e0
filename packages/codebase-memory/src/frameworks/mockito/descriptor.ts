import type { Framework } from "../descriptor.js";

export const mockito: Framework = {
  name: "Mockito",
  family: "jvm",
  types: async () => (await import("./types.js")).types,
};
