import type { Framework } from "../descriptor.js";

export const laravel: Framework = {
  name: "Laravel",
  family: "php",
  sign: /\bRoute::(get|post|put|patch|delete|any|match|view|group|prefix|middleware|controller|\w*[rR]esources?)\(|->withRouting\(/,
  routes: async () => (await import("./routes.js")).laravel,
  types: async () => (await import("./types.js")).types,
  hooks: [{ name: /^(__construct|middleware|callAction)$/ }],
  entryPoints: [
    {
      dependency: /^laravel\/framework$/,
      path: /(^|\/)(app\/(Console\/Commands|Policies|View\/Components|Livewire)|database\/(factories|seeders|migrations))\//,
      signature: /\b(class|public)\b/,
    },
    {
      dependency: /^laravel\/framework$/,
      path: /(^|\/)app\/(Listeners|Jobs|Http\/Middleware)\//,
      name: /\.(handle|failed|terminate|subscribe|middleware)$|Listener$/,
    },
    { dependency: /^laravel\/framework$/, path: /(^|\/)app\/Observers\//, signature: /\bpublic\b/ },
  ],
};
