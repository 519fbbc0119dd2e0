import type { Framework } from "../descriptor.js";

export const importMaps: Framework = {
  name: "Import maps",
  family: "javascript",
  imports: async () => (await import("./imports.js")).imports,
};
