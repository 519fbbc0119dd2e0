import type { Framework } from "../descriptor.js";
import { routeOf } from "./files.js";

/** Nuxt's server. */
export const nitro: Framework = {
  name: "Nitro",
  family: "javascript",
  owns: (path, project) => routeOf(path, project) !== undefined,
  routes: async () => (await import("./routes.js")).nitro,
};
