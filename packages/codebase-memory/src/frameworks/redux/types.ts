import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^(@reduxjs\/toolkit|react-redux|redux)$/,
  declarations: `
    interface PayloadAction<P> { payload: P }
    type Draft<S> = S;
    // A reducer stands for its state, so that a store's state has the shape of its table of reducers.
    function createSlice<O>(options: O): { actions: O["reducers"]; caseReducers: O["reducers"]; selectors: O["selectors"]; reducer: O["initialState"] };
    function combineReducers<R>(reducers: R): R;
    function configureStore<O>(options: O): { getState(): O["reducer"] };
    function bindActionCreators<A>(creators: A): A;
    interface TypedUseSelectorHook<S> { <U>(select: (state: S) => U): U }
    const useSelector: { <S, U>(select: (state: S) => U): U; withTypes<S>(): TypedUseSelectorHook<S> };`,
};
