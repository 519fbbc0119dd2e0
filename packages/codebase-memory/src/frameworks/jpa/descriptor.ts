import type { Framework } from "../descriptor.js";

export const jpa: Framework = {
  name: "JPA",
  family: "jvm",
  types: async () => (await import("./types.js")).types,
};
