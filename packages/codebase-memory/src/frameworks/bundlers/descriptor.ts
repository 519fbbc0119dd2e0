import type { Framework } from "../descriptor.js";

export const bundlers: Framework = {
  name: "Bundlers",
  family: "javascript",
  imports: async () => (await import("./imports.js")).imports,
};
