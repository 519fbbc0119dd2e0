// Dependencies are not read. These few hold so many of a project's own values that their types are declared here.
import type { FactsBuilder } from "../../facts/builder.js";
import { builtin, first, member, type Term } from "../../facts/terms.js";

interface Library {
  specifiers: readonly string[];
  /** Its functions are also used without an import, as compiler macros or through a framework's auto-imports. */
  isAmbient?: boolean;
  declarations: string;
}

const LIBRARIES: Record<string, Library> = {
  _react_: {
    specifiers: ["react", "preact/hooks", "preact/compat"],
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
      interface Context<T> { _item_: T; Provider(props: { value: T }): unknown }
      class Component<P, S> { constructor(props: P); props: P; state: S; setState(state: SetStateAction<S>): void }
      class PureComponent<P, S> extends Component<P, S> {}
      function createContext<T>(initial: T): Context<T>;
      function useContext<T>(context: Context<T>): T;
      function useState<S>(initial: (() => S) | S): [S, Dispatch<SetStateAction<S>>];
      function useReducer<R>(reducer: R): [ReturnType<R>, Dispatch<Parameters<R>[1]>];
      function useRef<T>(initial: T): RefObject<T>;
      function useMemo<T>(compute: () => T): T;
      function useCallback<F>(callback: F): F;
      function memo<C>(component: C): C;
      function forwardRef<R, P, C extends FC<P>>(render: C): C;`,
  },
  _vue_: {
    specifiers: ["vue", "#imports"],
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
  },
  _pinia_: {
    specifiers: ["pinia"],
    isAmbient: true,
    declarations: `
      function defineStore<O>(id: string, options: O): () => ReturnType<O> & ReturnType<O["state"]> & O["getters"] & O["actions"];`,
  },
  _zustand_: {
    specifiers: ["zustand", "zustand/vanilla", "zustand/middleware", "zustand/middleware/immer"],
    declarations: `
      type SetState<T> = (change: T | ((state: T) => T)) => void;
      type StateCreator<T> = (set: SetState<T>, get: () => T) => T;
      interface StoreApi<T> { (): T; <U>(select: (state: T) => U): U; getState(): T; setState: SetState<T> }
      function create<T>(): (creator: StateCreator<T>) => StoreApi<T>;
      function create<T>(creator: (set: SetState<T>, get: () => T) => T): StoreApi<T>;
      function createStore<T>(): (creator: StateCreator<T>) => StoreApi<T>;
      function createStore<T>(creator: (set: SetState<T>, get: () => T) => T): StoreApi<T>;
      function persist<C>(creator: C): C;
      function devtools<C>(creator: C): C;
      function immer<C>(creator: C): C;`,
  },
};

export const LIBRARY_PRELUDE = Object.entries(LIBRARIES)
  .map(([namespace, { declarations }]) => `declare namespace ${namespace} {${declarations}\n}\n`)
  .join("");

const BY_NAME = new Map(
  Object.entries(LIBRARIES).flatMap(([namespace, library]) =>
    Array.from(
      library.declarations.matchAll(/^ *(?:type|interface|class|function) (\w+)/gm),
      ([, name = ""]) => {
        return [name, { ...library, declared: member(builtin(namespace), name) }] as const;
      },
    ),
  ),
);

/** For a name such as `useState` or `React.FC`, its declaration above. If the project itself defines it, that wins. */
export function withLibraryTypes(named: Term, build: FactsBuilder): Term {
  const name = named.op === "name" ? named.name : named.op === "member" ? String(named.label) : "";
  const library = BY_NAME.get(name);
  const root = named.op === "member" ? named.operands[0] : named;
  if (!library || root?.op !== "name") return named;

  const meaning = build.scope.find(root.name)?.meanings[0]?.term;
  const isFromLibrary = meaning
    ? library.specifiers.includes(specifierOf(meaning) ?? "")
    : root === named
      ? library.isAmbient
      : root.name === "React";
  return isFromLibrary ? first(named, library.declared) : named;
}

function specifierOf(term: Term | undefined): string | undefined {
  if (term?.op === "import") return String(term.label);
  if (term?.op === "declared") return term.role === "alias" ? specifierOf(term.values[0]) : undefined;
  return term?.op === "member" || term?.op === "first" ? specifierOf(term.operands[0]) : undefined;
}
