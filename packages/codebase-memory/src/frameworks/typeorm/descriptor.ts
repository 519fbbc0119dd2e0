import type { Framework } from "../descriptor.js";

export const typeorm: Framework = {
  name: "TypeORM",
  family: "javascript",
  entryPoints: [{ signature: /\bimplements (MigrationInterface|EntitySubscriberInterface)\b/ }],
};
