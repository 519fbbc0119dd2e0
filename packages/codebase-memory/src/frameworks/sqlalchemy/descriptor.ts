import type { Framework } from "../descriptor.js";

export const sqlalchemy: Framework = {
  name: "SQLAlchemy",
  family: "python",
  types: async () => (await import("./types.js")).types,
};
