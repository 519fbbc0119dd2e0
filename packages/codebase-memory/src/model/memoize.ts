import type { Model } from "./model.js";

/** Makes `compute` run once for each model and key. Its results are shared, so no caller may change them. */
export function memoize<Keys extends (string | number)[], Value>(
  compute: (model: Model, ...keys: Keys) => Value,
): (model: Model, ...keys: Keys) => Value {
  const caches = new WeakMap<Model, Map<string | number | undefined, Value>>();
  return (model, ...keys) => {
    let cache = caches.get(model);
    if (!cache) caches.set(model, (cache = new Map()));
    const key = keys.length > 1 ? keys.join("\0") : keys[0];
    let value = cache.get(key);
    if (value === undefined) cache.set(key, (value = compute(model, ...keys)));
    return value;
  };
}
