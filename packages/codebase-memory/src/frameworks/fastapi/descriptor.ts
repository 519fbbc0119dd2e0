import type { Framework } from "../descriptor.js";

export const fastapi: Framework = {
  name: "FastAPI",
  family: "python",
  sign: /\b(from|import) fastapi\b/,
  routes: async () => (await import("./routes.js")).fastapi,
};
