/**
 * The language's own types, as far as the project's values pass through them. `PROTOCOL` explains the names
 * between underscores.
 */
export const PRELUDE = `
declare class Iterable<T> {
  _element_: T;
  next(): { value: T };
  values(): Iterable<T>;
  forEach(visit: (element: T) => void): void;
}
type Iterator<T> = Iterable<T>;
type IterableIterator<T> = Iterable<T>;
type Generator<T> = Iterable<T>;
type AsyncIterable<T> = Iterable<T>;
type AsyncIterableIterator<T> = Iterable<T>;
type AsyncGenerator<T> = Iterable<T>;

declare class Array<T> extends Iterable<T> {
  static from<E>(source: Iterable<E>): E[];
  static from<E, U>(source: Iterable<E>, change: (element: E) => U): U[];
  _item_: T;
  at(): T;
  pop(): T;
  shift(): T;
  push(...elements: T[]): number;
  unshift(...elements: T[]): number;
  flat(): (T["_element_"] | T)[];
  findLastIndex(test: (element: T) => boolean): number;
  entries(): Iterable<[number, T]>;
  find(test: (element: T) => boolean): T;
  findLast(test: (element: T) => boolean): T;
  findIndex(test: (element: T) => boolean): number;
  some(test: (element: T) => boolean): boolean;
  every(test: (element: T) => boolean): boolean;
  filter(test: (element: T) => boolean): T[];
  map<U>(change: (element: T) => U): U[];
  flatMap<U>(change: (element: T) => U[]): U[];
  reduce<U>(step: (total: U, element: T) => U, start: U): U;
  reduceRight<U>(step: (total: U, element: T) => U, start: U): U;
  sort(compare: (a: T, b: T) => number): T[];
  toSorted(compare: (a: T, b: T) => number): T[];
  concat(...more: (T | T[])[]): T[];
  reverse(): T[];
  toReversed(): T[];
  slice(): T[];
  splice(start: number, count: number, ...added: T[]): T[];
  toSpliced(start: number, count: number, ...added: T[]): T[];
}
type ReadonlyArray<T> = Array<T>;
type ArrayLike<T> = Array<T>;

declare class Set<T> extends Iterable<T> {
  constructor(elements: Iterable<T>);
  add(element: T): this;
  keys(): Iterable<T>;
}
type ReadonlySet<T> = Set<T>;

declare class Map<K, V> extends Iterable<[K, V]> {
  get(): V;
  set(key: K, value: V): this;
  keys(): Iterable<K>;
  values(): Iterable<V>;
  entries(): Iterable<[K, V]>;
  forEach(visit: (value: V, key: K) => void): void;
}
declare class WeakMap<K, V> extends Map<K, V> {}
type ReadonlyMap<K, V> = Map<K, V>;

declare class WeakRef<T> {
  constructor(target: T);
  deref(): T;
}

declare class Promise<T> {
  static resolve<V>(value: V): Promise<Awaited<V>>;
  static all<V>(values: Iterable<V>): Promise<Awaited<V>[]>;
  constructor(run: (resolve: (value: T) => void) => void);
  _awaited_: T;
  then<U>(next: (value: T) => U): Promise<Awaited<U>>;
  catch(): Promise<T>;
  finally(): Promise<T>;
}
type PromiseLike<T> = Promise<T>;

interface Record<K, V> {
  _item_: V;
  _any_: V;
}
declare class Object {
  static assign<A, B>(target: A, source: B): A & B;
  static create<T>(prototype: T): T;
  static freeze<T>(value: T): T;
  static values<T>(record: T): T["_item_"][];
  static entries<T>(record: T): [string, T["_item_"]][];
}

declare function structuredClone<T>(value: T): T;

type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T> = T;
type Omit<T> = T;
type Exclude<T> = T;
type Extract<T> = T;
`;
