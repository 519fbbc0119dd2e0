import type { Framework } from "../descriptor.js";
import { registrations } from "./registrations.js";

export const angular: Framework = {
  name: "Angular",
  family: "javascript",
  types: async () => (await import("./types.js")).types,
  registrations,
};
