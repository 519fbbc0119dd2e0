import type { Framework } from "../descriptor.js";

export const axum: Framework = {
  name: "Axum",
  family: "rust",
  sign: /\baxum::[^;]{0,400}\b(Router|routing)\b/,
  routes: async () => (await import("./routes.js")).axum,
};
