import type { Framework } from "../descriptor.js";

export const express: Framework = {
  name: "Express",
  family: "javascript",
  sign: /["']express(-promise-router)?["']/,
  routes: async () => (await import("./routes.js")).express,
};
