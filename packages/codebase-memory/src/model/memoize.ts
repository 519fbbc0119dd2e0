import { cached } from "./lists.js";
import type { Model } from "./model.js";

/** Makes `compute` run once for each model and key. Its results are shared, so no caller may change them. */
export function memoize<Keys extends (string | number)[], Value>(
  compute: (model: Model, ...keys: Keys) => Value,
): (model: Model, ...keys: Keys) => Value {
  const caches = new WeakMap<Model, Map<string | number | undefined, Value>>();
  return (model, ...keys) => {
    const cache = cached(caches, model, () => new Map());
    return cached(cache, keys.length > 1 ? keys.join("\0") : keys[0], () => compute(model, ...keys));
  };
}
