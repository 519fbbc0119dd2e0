import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^(vue|vue-demi|@vue\/(reactivity|runtime-core))$/,
  isAmbient: true,
  declarations: `
    // A reactive object and a store give a ref's value in its place, so a ref has the members of its value too.
    interface Ref<T> extends T { value: T; _unwrapped_: T }
    type ShallowRef<T> = Ref<T>;
    type ComputedRef<T> = Ref<T>;
    type WritableComputedRef<T> = Ref<T>;
    type MaybeRef<T> = Ref<T> | T;
    type MaybeRefOrGetter<T> = Ref<T> | (() => T) | T;
    type UnwrapRef<T> = T;
    type UnwrapNestedRefs<T> = T;
    type Reactive<T> = T;
    type DeepReadonly<T> = T;
    interface InjectionKey<T> { _item_: T }
    function ref<T>(initial: T): Ref<T>;
    function shallowRef<T>(initial: T): Ref<T>;
    function useTemplateRef<T>(): Ref<T>;
    function defineModel<T>(): Ref<T>;
    function computed<T>(compute: (() => T) | { get(): T }): Ref<T>;
    function toRef<T>(source: MaybeRefOrGetter<T>): Ref<T>;
    function toRef(owner: unknown, key: string): unknown;
    function unref<T>(source: MaybeRef<T>): T;
    function toValue<T>(source: MaybeRefOrGetter<T>): T;
    function watch<T>(source: MaybeRefOrGetter<T>, react: (value: T, previous: T) => void): void;
    function inject<T>(key: InjectionKey<T>, fallback: unknown): T;
    function inject<T>(key: string, fallback: (() => T) | T): T;
    function reactive<T>(value: T): T;
    function shallowReactive<T>(value: T): T;
    function readonly<T>(value: T): T;
    function markRaw<T>(value: T): T;
    function toRaw<T>(value: T): T;
    function defineProps<P>(): P;
    function withDefaults<P>(props: P, defaults: P): P;
    function defineAsyncComponent<M>(load: (() => Promise<M>) | { loader(): Promise<M> }): M["default"] | M;`,
};
