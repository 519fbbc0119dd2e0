import type { Framework } from "../descriptor.js";

export const nest: Framework = {
  name: "NestJS",
  family: "javascript",
  sign: /@Controller\(|["']@nestjs\/core["']|\bsetGlobalPrefix\(|\bregisterAs[<(]/,
  routes: async () => (await import("./routes.js")).nest,
  types: async () => (await import("./types.js")).types,
};
