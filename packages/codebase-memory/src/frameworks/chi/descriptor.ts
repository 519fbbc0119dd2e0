import type { Framework } from "../descriptor.js";

export const chi: Framework = {
  name: "chi",
  family: "go",
  sign: /\bchi\.(NewRouter|NewMux|Router|Mux)\b/,
  routes: async () => (await import("./routes.js")).chi,
};
