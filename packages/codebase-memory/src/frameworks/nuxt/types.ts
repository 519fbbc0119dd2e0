import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^(#app|nuxt\/app)$/,
  isAmbient: true,
  declarations: `
    import { Ref } from "vue";
    function useState<T>(key: string, initial: () => T): Ref<T>;
    function useCookie<T>(name: string): Ref<T>;
    function useAsyncData<T>(load: () => T): { data: Ref<Awaited<T>> };
    function useAsyncData<T>(key: string, load: () => T): { data: Ref<Awaited<T>> };
    function useLazyAsyncData<T>(key: string, load: () => T): { data: Ref<Awaited<T>> };
    function useFetch<T>(url: string): { data: Ref<T> };
    function useLazyFetch<T>(url: string): { data: Ref<T> };
    function $fetch<T>(url: string): Promise<T>;`,
};
