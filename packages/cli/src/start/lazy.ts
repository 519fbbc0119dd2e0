/** Stands for a module's exports, and loads them when the first is read. From then on it holds them itself. */
export function lazily(load: () => object): object {
  const exports: object = Object.create(
    new Proxy(
      {},
      {
        get(_target, key) {
          Object.defineProperties(exports, Object.getOwnPropertyDescriptors(load()));
          Object.setPrototypeOf(exports, null);
          return Reflect.get(exports, key);
        },
      },
    ),
  );
  return exports;
}
