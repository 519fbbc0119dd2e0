import type { ClassCode, FunctionCode } from "../languages/sketch/code.js";
import type { Call } from "./call.js";
import type { Scope } from "./scope.js";
import type { Router } from "./table.js";
import { UNKNOWN_PART } from "./texts.js";

/** The value of some code. `undefined` means unknown. `false` also stands for null and for a missing argument. */
export type Value = Known | Lazy;
export type Known =
  undefined | boolean | string | List | ObjectValue | Closure | Class | Module | Outside | Native | Router;

export { UNKNOWN_PART };

export interface List {
  kind: "list";
  items: Value[];
}

/** An object, a dictionary or a struct. */
export interface ObjectValue {
  kind: "object";
  fields: Map<string, Value>;
  type?: Class;
}

export interface Closure {
  kind: "function";
  code: FunctionCode;
  scope: Scope;
  self?: Value;
  origin?: Origin;
}

export interface Class {
  kind: "class";
  code: ClassCode;
  /** The scope that holds its members. */
  scope: Scope;
  bases: Value[];
  /** The methods that it declares itself, including overloads. */
  methods: Closure[];
}

export interface Module {
  kind: "module";
  unit: string;
}

/** Something that the project does not define. It has a name such as `express.Router`, or an empty one if it is unknown. */
export interface Outside {
  kind: "outside";
  name: string;
  origin?: Origin;
}

/** The call that returned a value. Through it, a wrapped handler or router is traced back to the original. */
export interface Origin {
  callee: Value;
  receiver: Value;
  args: readonly Value[];
}

/** A function or an object that a framework's rules provide. */
export interface Native {
  kind: "native";
  call?: (call: Call) => Value;
  member?: (name: string) => Value;
}

/** A value that is not computed until a route needs it, so that most of a project is never read. */
export interface Lazy {
  kind: "lazy";
  force(): Known;
}

type Kinded = Extract<Value, { kind: string }>;

export function is<Kind extends Kinded["kind"]>(
  value: Value,
  kind: Kind,
): value is Extract<Kinded, { kind: Kind }> {
  return typeof value === "object" && value.kind === kind;
}

export const listOf = (items: Value[]): List => ({ kind: "list", items });
export const outside = (name: string): Outside => ({ kind: "outside", name });
export const native = (call: (call: Call) => Value): Native => ({ kind: "native", call });

export function objectOf(fields: Iterable<readonly [string, Value]> = [], type?: Class): ObjectValue {
  return { kind: "object", fields: new Map(fields), type };
}

/** Chains of lazy values longer than this would overflow the stack. */
const MAX_FORCING = 200;
let forcing = 0;

export function lazy(compute: () => Value): Lazy {
  let isStarted = false;
  let result: Known;
  return {
    kind: "lazy",
    force() {
      if (isStarted || forcing > MAX_FORCING) return result;
      isStarted = true;
      forcing++;
      try {
        return (result = force(compute()));
      } finally {
        forcing--;
      }
    },
  };
}

export function force(value: Value): Known {
  return is(value, "lazy") ? value.force() : value;
}

/** Computes from some values now, or lazily if any of them is lazy. */
export function derive(values: readonly Value[], compute: (known: Known[]) => Value): Value {
  const now = () => compute(values.map(force));
  return values.some((value) => is(value, "lazy")) ? lazy(now) : now();
}

export function isUnknown(value: Value): boolean {
  return value === undefined || (is(value, "outside") && value.name === "");
}

export function textOf(value: Value): string {
  const known = force(value);
  return typeof known === "string" ? known : UNKNOWN_PART;
}

/** A list's items, nested ones too, or else the value alone. Nothing for an absent value. */
export function itemsOf(value: Value, seen = new Set<List>()): Known[] {
  const known = force(value);
  if (!is(known, "list")) return known === false ? [] : [known];
  if (seen.has(known)) return [];
  seen.add(known);
  return known.items.flatMap((item) => itemsOf(item, seen));
}

/** An option in an object of options: `false` if it is not given, and unknown if the object is. */
export function optionOf(options: Value, name: string): Known {
  const known = force(options);
  if (!is(known, "object")) return known === false ? false : undefined;
  if (known.fields.has(name)) return force(known.fields.get(name));
  return known.fields.has(OTHER_FIELDS) ? undefined : false;
}

/** Marks an object that something unknown was spread into. */
export const OTHER_FIELDS = "";

/** Finds a value that `wanted` accepts: this one, or else one of the arguments that it was made from. */
export function unwrap<Wanted extends Known>(
  value: Value,
  wanted: (value: Known) => value is Wanted,
  depth = 4,
): Wanted | undefined {
  const known = force(value);
  const origin = is(known, "outside") || is(known, "function") ? known.origin : undefined;
  if (wanted(known)) return known;
  for (const arg of depth > 0 ? (origin?.args ?? []) : []) {
    const found = unwrap(arg, wanted, depth - 1);
    if (found) return found;
  }
  return undefined;
}

/** What a variable holds after branches that left different things in it. `mixed` is for texts that differ. */
export function either(values: readonly Value[], mixed?: (known: Known[]) => Value): Value {
  const distinct = [...new Set(values)];
  if (distinct.length <= 1) return distinct[0];
  return derive(distinct, (known) => {
    const lists = known.filter((value) => is(value, "list"));
    if (lists.length > 0) return listOf([...new Set(lists.flatMap(({ items }) => items))]);
    if (known.some((value) => typeof value === "string"))
      return new Set(known).size === 1 ? known[0] : mixed?.(known);
    const objects = known.filter((value) => typeof value === "object");
    return objects.findLast((value) => !is(value, "outside")) ?? objects[0];
  });
}
