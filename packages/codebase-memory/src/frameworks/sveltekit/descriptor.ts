import type { Framework } from "../descriptor.js";
import { endpointOf, pageOf } from "./endpoints.js";

export const sveltekit: Framework = {
  name: "SvelteKit",
  family: "javascript",
  imports: async () => (await import("./imports.js")).imports,
  owns: (path, project) => (endpointOf(path, project) ?? pageOf(path, project)) !== undefined,
  routes: async () => (await import("./routes.js")).sveltekit,
  entryPoints: [
    {
      dependency: /^@sveltejs\/kit$/,
      path: /\/\+(page|layout|server)(\.server)?\.[jt]s$|(^|\/)src\/(hooks(\.server|\.client)?|params\/[^/]+)\.[jt]s$/,
      name: /^[^_]/,
      isExported: true,
    },
    { dependency: /^@sveltejs\/kit$/, path: /\/\+(page|layout|error)(@[^/]*)?\.svelte$/, name: /^default$/ },
  ],
};
