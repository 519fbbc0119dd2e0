import type { Framework } from "../descriptor.js";

export const alembic: Framework = {
  name: "Alembic",
  family: "python",
  entryPoints: [
    { text: /^down_revision\b/m, name: /^((up|down)grade\w*|(down_)?revision|branch_labels|depends_on)$/ },
  ],
};
