import type { Framework } from "../descriptor.js";

export const netHttp: Framework = {
  name: "net/http",
  family: "go",
  sign: /\.Handle(Func)?\(\s*["`\w]|\bhttp\.NewServeMux\(/,
  routes: async () => (await import("./routes.js")).netHttp,
};
