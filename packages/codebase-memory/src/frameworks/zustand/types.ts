import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^zustand(\/|$)/,
  declarations: `
    type SetState<T> = (change: T | ((state: T) => T)) => void;
    type StateCreator<T> = (set: SetState<T>, get: () => T) => T;
    interface StoreApi<T> { (): T; <U>(select: (state: T) => U): U; getState(): T; setState: SetState<T> }
    function create<T>(): (creator: StateCreator<T>) => StoreApi<T>;
    function create<T>(creator: (set: SetState<T>, get: () => T) => T): StoreApi<T>;
    function createStore<T>(): (creator: StateCreator<T>) => StoreApi<T>;
    function createStore<T>(creator: (set: SetState<T>, get: () => T) => T): StoreApi<T>;
    type UseBoundStore<S> = S;
    function createWithEqualityFn<T>(): (creator: StateCreator<T>) => StoreApi<T>;
    function useStore<T>(store: StoreApi<T>): T;
    function useStore<T, U>(store: StoreApi<T>, select: (state: T) => U): U;
    function useShallow<F>(select: F): F;
    function combine<T, U>(initial: T, creator: (set: SetState<T>, get: () => T) => U): () => T & U;
    function subscribeWithSelector<C>(creator: C): C;
    function persist<C>(creator: C): C;
    function devtools<C>(creator: C): C;
    function immer<C>(creator: C): C;`,
};
