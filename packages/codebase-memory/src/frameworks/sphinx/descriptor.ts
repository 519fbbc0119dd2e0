import type { Framework } from "../descriptor.js";

export const sphinx: Framework = {
  name: "Sphinx",
  family: "python",
  entryPoints: [
    { path: /(^|\/)docs?\/(.*\/)?conf\.py$/ },
    { text: /^(from|import) (sphinx|docutils)\b/m, name: /^setup$/ },
  ],
};
