import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^(react|preact\/(hooks|compat))$/,
  namespace: "React",
  declarations: `
    type SetStateAction<S> = S | ((previous: S) => S);
    type Dispatch<A> = (action: A) => void;
    type FC<P> = (props: P) => unknown;
    type FunctionComponent<P> = FC<P>;
    type ComponentType<P> = FC<P>;
    type PropsWithChildren<P> = P;
    type ComponentProps<C> = Parameters<C>[0];
    type ComponentPropsWithoutRef<C> = Parameters<C>[0];
    interface RefObject<T> { current: T }
    type MutableRefObject<T> = RefObject<T>;
    interface Context<T> { _item_: T; Provider(props: { value: T }): unknown; (props: { value: T }): unknown }
    class Component<P, S> { constructor(props: P); props: P; state: S; setState(state: SetStateAction<S>): void }
    class PureComponent<P, S> extends Component<P, S> {}
    function createContext<T>(initial: T): Context<T>;
    function useContext<C>(context: C): C["_item_"];
    function useState<S>(initial: (() => S) | S): [S, Dispatch<SetStateAction<S>>];
    function useReducer<R>(reducer: R): [ReturnType<R>, Dispatch<Parameters<R>[1]>];
    function useRef<T>(initial: T): RefObject<T>;
    function useMemo<T>(compute: () => T): T;
    function useCallback<F>(callback: F): F;
    function use<S>(source: S): S["_item_" | "_awaited_"];
    function useEffectEvent<F>(callback: F): F;
    function useDeferredValue<T>(value: T): T;
    function useSyncExternalStore<T>(subscribe: unknown, read: () => T): T;
    function createRef<T>(): RefObject<T>;
    function lazy<M>(load: () => Promise<M>): M["default"];
    function memo<C>(component: C): C;
    function forwardRef<R, P, C extends FC<P>>(render: C): C;`,
};
