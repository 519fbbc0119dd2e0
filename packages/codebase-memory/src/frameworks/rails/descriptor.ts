import type { Framework } from "../descriptor.js";

export const rails: Framework = {
  name: "Rails",
  family: "ruby",
  owns: (path) => /(^|\/)config\/routes(\.rb$|\/)/.test(path),
  routes: async () => (await import("./routes.js")).rails,
  types: async () => (await import("./types.js")).types,
};
