import type { Framework } from "../descriptor.js";
import { registrations } from "./registrations.js";

export const vue: Framework = {
  name: "Vue",
  family: "javascript",
  types: async () => (await import("./types.js")).types,
  registrations,
};
