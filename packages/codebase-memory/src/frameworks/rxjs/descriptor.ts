import type { Framework } from "../descriptor.js";

export const rxjs: Framework = {
  name: "RxJS",
  family: "javascript",
  types: async () => (await import("./types.js")).types,
};
