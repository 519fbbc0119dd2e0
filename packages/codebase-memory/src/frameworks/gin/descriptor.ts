import type { Framework } from "../descriptor.js";

export const gin: Framework = {
  name: "Gin",
  family: "go",
  sign: /\bgin\.(Default|New|Engine|RouterGroup|IRouter|IRoutes)\b/,
  routes: async () => (await import("./routes.js")).gin,
};
