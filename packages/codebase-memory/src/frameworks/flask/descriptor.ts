import type { Framework } from "../descriptor.js";

export const flask: Framework = {
  name: "Flask",
  family: "python",
  sign: /\b(from|import) flask(_rest\w+|_smorest)?\b/,
  routes: async () => (await import("./routes.js")).flask,
};
