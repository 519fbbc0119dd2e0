import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^(vue|#imports)$/,
  isAmbient: true,
  declarations: `
    interface Ref<T> { value: T; _unwrapped_: T }
    type ShallowRef<T> = Ref<T>;
    type ComputedRef<T> = Ref<T>;
    function ref<T>(initial: T): Ref<T>;
    function shallowRef<T>(initial: T): Ref<T>;
    function computed<T>(compute: () => T): Ref<T>;
    function reactive<T>(value: T): T;
    function defineProps<P>(): P;
    function withDefaults<P>(props: P, defaults: P): P;`,
};
