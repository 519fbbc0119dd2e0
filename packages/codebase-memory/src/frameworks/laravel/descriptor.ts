import type { Framework } from "../descriptor.js";

export const laravel: Framework = {
  name: "Laravel",
  family: "php",
  sign: /\bRoute::(get|post|put|patch|delete|any|match|view|group|prefix|middleware|controller|\w*[rR]esources?)\(|->withRouting\(/,
  routes: async () => (await import("./routes.js")).laravel,
  types: async () => (await import("./types.js")).types,
};
