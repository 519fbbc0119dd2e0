/** Each of these loads dozens of Node's own files, and most runs that import one never call it. */
const COSTLY =
  /^node:(?:child_process|crypto|fs\/promises|os|readline|timers\/promises|tty|worker_threads|zlib)$/;

/** One of Node's own modules, or `undefined`. A costly one is loaded when it is first used. */
export function builtin(name: string): object | undefined {
  // The same object, without the source-map and ES module machinery that asking for it loads.
  if (name === "node:module") return module.constructor;
  if (!COSTLY.test(name)) return process.getBuiltinModule(name);
  const loaded = (): object => process.getBuiltinModule(name) ?? {};
  return new Proxy(
    {},
    {
      get: (_target, key) => Reflect.get(loaded(), key),
      has: (_target, key) => Reflect.has(loaded(), key),
      ownKeys: () => Reflect.ownKeys(loaded()),
      getOwnPropertyDescriptor(_target, key) {
        const descriptor = Reflect.getOwnPropertyDescriptor(loaded(), key);
        return descriptor && { ...descriptor, configurable: true };
      },
    },
  );
}
