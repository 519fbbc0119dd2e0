import type { Framework } from "../descriptor.js";
import { pageOf } from "./pages.js";
import { registrations } from "./registrations.js";

export const nuxt: Framework = {
  name: "Nuxt",
  family: "javascript",
  owns: (path, project) => pageOf(path, project) !== undefined,
  routes: async () => (await import("./routes.js")).nuxt,
  imports: async () => (await import("./imports.js")).imports,
  types: async () => (await import("./types.js")).types,
  registrations,
  entryPoints: [
    {
      dependency: /^nuxt$/,
      // Markdown and dynamic components use those in `content` and `global` by name.
      path: /(^|\/)((pages|layouts|middleware|plugins|modules|server|components\/(content|global))\/|(app|error)\.vue$|router\.options\.\w+$)|\.global\.vue$/,
      name: /^default$/,
    },
  ],
};
