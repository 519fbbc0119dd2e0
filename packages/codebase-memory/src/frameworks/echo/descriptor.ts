import type { Framework } from "../descriptor.js";

export const echo: Framework = {
  name: "Echo",
  family: "go",
  sign: /\becho\.(New|NewWithConfig|Echo|Group)\b/,
  routes: async () => (await import("./routes.js")).echo,
};
