import * as v from "valibot";

export type Json = string | number | boolean | null | Json[] | Metadata;

/** A caller's own data about an entry. */
export interface Metadata {
  [field: string]: Json;
}

/** Of its JSON. An export's line, which holds it, may be twice as long. */
const MAX_LENGTH = 16_000_000;
const MAX_DEPTH = 100;

export const isObject = (value: Json | undefined): value is Metadata =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Tests the prototype's prototype, so that an object from another realm, such as Jest's, passes too. */
function isPlainObject(value: unknown): value is object {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Whether JSON would give `value` back as it is. With `mayOmit`, a field may be `undefined`, which JSON leaves out. */
export function isJson(value: unknown, mayOmit = false, depth = 0): value is Json {
  if (value === null || typeof value === "string" || typeof value === "boolean") return true;
  if (typeof value === "number") return Number.isFinite(value);
  if (depth >= MAX_DEPTH) return false;
  if (Array.isArray(value)) return Array.from(value).every((item) => isJson(item, mayOmit, depth + 1));
  return (
    isPlainObject(value) &&
    Object.values(value).every((item) => (mayOmit && item === undefined) || isJson(item, mayOmit, depth + 1))
  );
}

const NOT_JSON = `It must be an object of JSON values, at most ${MAX_DEPTH} levels deep, with no Date, Map or NaN`;

export const metadataSchema = v.pipe(
  v.custom<Metadata>((value) => isPlainObject(value) && isJson(value, true), NOT_JSON),
  v.transform((value) => JSON.stringify(value)),
  v.maxLength(MAX_LENGTH, "Its JSON must be at most 16,000,000 characters"),
  v.transform((json): Metadata => JSON.parse(json)),
);

/** A field that is `undefined` by mistake must not widen what is read or erased. */
export const metadataFilterSchema = v.custom<Metadata>(
  (value) => isPlainObject(value) && isJson(value),
  `${NOT_JSON}, and no undefined`,
);

/** JSON that is the same whatever the order of the fields. */
export function canonical(value: Json): string {
  return JSON.stringify(value, (_name, item: Json) =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}

/** What a filter compares: each value that is not an object with fields, after the names that lead to it. */
export function leavesOf(metadata: Metadata, path: readonly string[] = []): string[] {
  return Object.entries(metadata).flatMap(([name, value]) =>
    isObject(value) && Object.keys(value).length > 0
      ? leavesOf(value, [...path, name])
      : [canonical([...path, name, value])],
  );
}

/** The JSON object or array that `text` is, as a tool call's arguments are. */
export function embeddedJson(text: string): Json | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    return isJson(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Every name, string and number in `value`, for forgetting a phrase. */
export function wordsOf(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(wordsOf);
  if (isObject(value)) return Object.entries(value).flatMap(([name, item]) => [name, ...wordsOf(item)]);
  if (typeof value === "string") return [value, ...wordsOf(embeddedJson(value) ?? null)];
  return typeof value === "number" ? [String(value)] : [];
}
