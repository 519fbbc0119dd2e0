import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^(next\/dynamic|@loadable\/component)$/,
  declarations: `
    export default function dynamic<M>(load: () => Promise<M>): M["default"] | M;`,
};
