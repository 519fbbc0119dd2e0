import type { Framework } from "../descriptor.js";

export const vueRouter: Framework = {
  name: "Vue Router",
  family: "javascript",
  sign: /\bcreateWeb(Hash)?History\b|\bnew (Vue)?Router\(\{/,
  routes: async () => (await import("./routes.js")).vueRouter,
};
