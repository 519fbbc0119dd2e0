import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^@vueuse\/(core|shared)$/,
  isAmbient: true,
  declarations: `
    import { MaybeRefOrGetter, Ref } from "vue";
    type RemovableRef<T> = Ref<T>;
    function createSharedComposable<F>(composable: F): F;
    function createGlobalState<F>(composable: F): F;
    function createInjectionState<F>(composable: F): [F, () => ReturnType<F>];
    function useDebounceFn<F>(run: F): F;
    function useThrottleFn<F>(run: F): F;
    function useStorage<T>(key: string, initial: MaybeRefOrGetter<T>): Ref<T>;
    function useLocalStorage<T>(key: string, initial: MaybeRefOrGetter<T>): Ref<T>;
    function useSessionStorage<T>(key: string, initial: MaybeRefOrGetter<T>): Ref<T>;
    function computedAsync<T>(compute: () => T): Ref<Awaited<T>>;`,
};
