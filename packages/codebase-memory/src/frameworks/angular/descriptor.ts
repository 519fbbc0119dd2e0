import type { Framework } from "../descriptor.js";
import { registrations } from "./registrations.js";

export const angular: Framework = {
  name: "Angular",
  family: "javascript",
  sign: /\bprovideRouter\(|\bRouterModule\.for(Root|Child)\(/,
  routes: async () => (await import("./routes.js")).angular,
  types: async () => (await import("./types.js")).types,
  registrations,
};
