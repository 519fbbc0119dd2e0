import type { Framework } from "../descriptor.js";
import { placeOf } from "./pages.js";

export const next: Framework = {
  name: "Next.js",
  family: "javascript",
  owns: (path, project) => placeOf(path, project) !== undefined,
  routes: async () => (await import("./routes.js")).next,
};
