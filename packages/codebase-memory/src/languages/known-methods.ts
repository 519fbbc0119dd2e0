import type { Semantics } from "./description.js";
import { words } from "./words.js";

/**
 * Makes `mayHaveMethod` from the standard types that programs often extend. Each row has some types and the methods
 * that any of them has, both as words. A type that is in no row may have any method.
 */
export function knownMethods(
  rows: [types: string, methods: string][],
): NonNullable<Semantics["mayHaveMethod"]> {
  const byType = new Map(
    rows.flatMap(([types, methods]) => [...words(types)].map((type) => [type, words(methods)])),
  );
  return (type, method) => byType.get(type)?.has(method) ?? true;
}
