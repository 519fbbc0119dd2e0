import type { Framework } from "../descriptor.js";

export const rails: Framework = {
  name: "Rails",
  family: "ruby",
  owns: (path) => /(^|\/)config\/routes(\.rb$|\/)/.test(path),
  routes: async () => (await import("./routes.js")).rails,
  types: async () => (await import("./types.js")).types,
  entryPoints: [
    { path: /(^|\/)app\/(jobs|workers|sidekiq)\//, name: /\.perform$/ },
    { path: /(^|\/)app\/helpers\//, name: /Helper$/ },
    { path: /(^|\/)app\/policies\//, name: /Policy(\.(\w+\?|Scope(\.resolve)?))?$/ },
  ],
};
