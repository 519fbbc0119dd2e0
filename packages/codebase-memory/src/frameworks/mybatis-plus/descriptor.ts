import type { Framework } from "../descriptor.js";

export const mybatisPlus: Framework = {
  name: "MyBatis-Plus",
  family: "jvm",
  types: async () => (await import("./types.js")).types,
};
