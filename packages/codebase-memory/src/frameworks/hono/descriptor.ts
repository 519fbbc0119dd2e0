import type { Framework } from "../descriptor.js";

export const hono: Framework = {
  name: "Hono",
  family: "javascript",
  sign: /["'](hono(\/tiny|\/quick|\/factory)?|@hono\/zod-openapi)["']/,
  routes: async () => (await import("./routes.js")).hono,
};
