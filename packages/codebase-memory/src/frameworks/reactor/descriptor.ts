import type { Framework } from "../descriptor.js";

export const reactor: Framework = {
  name: "Reactor",
  family: "jvm",
  types: async () => (await import("./types.js")).types,
};
