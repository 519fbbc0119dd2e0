import type { Framework } from "../descriptor.js";

export const fiber: Framework = {
  name: "Fiber",
  family: "go",
  sign: /\bfiber\.(New|App|Router|Group)\b/,
  routes: async () => (await import("./routes.js")).fiber,
};
