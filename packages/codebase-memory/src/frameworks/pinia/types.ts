import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^(pinia|#imports)$/,
  isAmbient: true,
  declarations: `
    function defineStore<O>(id: string, options: O): () => ReturnType<O> & ReturnType<O["state"]> & O["getters"] & O["actions"];`,
};
