import type { Framework } from "../descriptor.js";

export const storybook: Framework = {
  name: "Storybook",
  family: "javascript",
  entryPoints: [{ path: /\.stor(y|ies)\.[cm]?[jt]sx?$|(^|\/)\.storybook\//, isExported: true }],
};
