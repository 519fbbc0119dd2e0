import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^pinia$/,
  isAmbient: true,
  declarations: `
    function defineStore<O>(id: string, options: O): () => ReturnType<O> & ReturnType<O["state"]> & O["getters"] & O["actions"];
    function defineStore<O>(options: O): () => ReturnType<O["state"]> & O["getters"] & O["actions"];
    function storeToRefs<S>(store: S): S;
    function mapActions<S>(use: () => S, names: string[]): S;
    function mapState<S>(use: () => S, names: string[]): S;`,
};
