import type { Framework } from "../descriptor.js";

export const django: Framework = {
  name: "Django",
  family: "python",
  sign: /\burlpatterns\b|^ROOT_URLCONF\b|\bfrom django\.(conf\.)?urls import [^\n]*\b(re_path|path|url)\b|\b(Default|Simple)Router\(/m,
  routes: async () => (await import("./routes.js")).django,
  types: async () => (await import("./types.js")).types,
};
