import type { Framework } from "../descriptor.js";

export const spring: Framework = {
  name: "Spring",
  family: "jvm",
  sign: /@(Rest)?Controller\b|ApiDelegate\b/,
  routes: async () => (await import("./routes.js")).spring,
  types: async () => (await import("./types.js")).types,
  entryPoints: [{ signature: /\binterface \w+.*\bextends .*Repository</ }],
};
