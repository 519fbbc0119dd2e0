import type { Framework } from "../descriptor.js";

export const tanstackRouter: Framework = {
  name: "TanStack Router",
  family: "javascript",
  sign: /\bcreate(Lazy)?FileRoute\(|\bgetParentRoute:/,
  routes: async () => (await import("./routes.js")).tanstackRouter,
};
