import type { Declaration, Expression } from "../../facts/model.js";
import type { Via } from "../../facts/occurrences.js";
import type { Library } from "../../frameworks/libraries.js";
import type { SourceFile } from "./workspace.js";

/** The possible values of an expression. An empty list means that nothing is known. */
export type Values = readonly Value[];
export type Value = Declared | Instance | Module | Tuple | External;

/** A declaration itself: a function, a class as opposed to its instances, a variable not yet read. */
export interface Declared {
  kind: "declared";
  file: SourceFile;
  declaration: Declaration;
  bindings: Bindings;
  via: Via;
  /** Another overload suits the arguments equally well, or the member was matched by an index signature. */
  isGuess?: boolean;
  /** This is set for `super` in a class method. */
  superOf?: Declared | Instance;
  /** The class in which `super` is written. The receiver may be of a subclass. */
  superIn?: Declaration;
  hides?: MemberFilter;
}

export interface Instance {
  kind: "instance";
  file: SourceFile;
  declaration: Declaration;
  bindings: Bindings;
  /** Only the name of a dependency's function says that it returns this. */
  isPresumed?: boolean;
  /** This is set for `super`, to the instance whose own members are skipped. */
  superOf?: Declared | Instance;
  /** The class in which `super` is written. The receiver may be of a subclass. */
  superIn?: Declaration;
  hides?: MemberFilter;
}

/** Says which members a type such as `Pick` or `Omit` has taken away. */
export type MemberFilter = (name: string) => boolean;

export interface Module {
  kind: "module";
  unit: string;
}

export interface Tuple {
  kind: "tuple";
  items: readonly Lazy[];
}

export interface External {
  kind: "external";
  /** The name of its type, where that is written. */
  name?: string;
  /** For an ancestor of a class: its name, as that class writes it. */
  baseName?: string;
  /** For a dependency's module: the frameworks whose declared types are among its members. */
  libraries?: readonly Library[];
}

/** Most type arguments are never needed, so each is evaluated only on demand. */
export type Lazy = () => Values;

export const NOTHING: Values = [];
export const EXTERNAL: Values = [{ kind: "external" }];

/** What type parameters and `self` stand for where an expression is evaluated. */
export class Bindings {
  readonly memo = new Map<Expression, Values>();

  constructor(
    private readonly parent?: Bindings,
    private readonly typeArgument?: (parameter: Declaration) => Values | undefined,
    private readonly receiver?: { owner: Declaration; instance: Instance | Declared },
  ) {}

  argumentFor(parameter: Declaration): Values | undefined {
    return this.typeArgument?.(parameter) ?? this.parent?.argumentFor(parameter);
  }

  /** The instance on which a member of `owner` was reached. */
  receiverOf(owner: Declaration): Instance | Declared | undefined {
    return this.receiver?.owner === owner ? this.receiver.instance : this.parent?.receiverOf(owner);
  }
}

export function isInside(value: Value): boolean {
  return value.kind !== "external";
}

/** Whether a value comes from a dependency, or from the language's prelude. */
export function isForeign(value: Value): boolean {
  return value.kind === "external" || ("file" in value && value.file.id === undefined);
}

/** Whether a value has one of the types that a framework's descriptor declares. */
export function isOfFramework(value: Value): boolean {
  return "file" in value && value.file.id === undefined && value.file.path !== "";
}

/** What a dependency's class makes is no module, so its members are not looked up among a framework's types. */
export function instanceOfExternal(type: External): Values {
  return type.libraries ? EXTERNAL : [type];
}

/** An expression with more possible values than this is too imprecise to be useful, so the rest are dropped. */
const MAX_ALTERNATIVES = 24;

/** Stands for further values that were dropped or are not known. Its members and its results stand for theirs. */
export const DROPPED: Value = { kind: "external" };

/** Like `flatMap`, but it drops repeats, limits the result, and makes no copy for a single item. */
export function expand<Item>(items: readonly Item[], valuesOf: (item: Item) => Values): Values {
  const [only] = items;
  if (only === undefined) return NOTHING;
  if (items.length === 1) return valuesOf(only);

  const all: Value[] = [];
  for (const item of items) {
    for (const value of valuesOf(item)) {
      if (all.some((known) => isSame(known, value))) continue;
      if (all.length === MAX_ALTERNATIVES) return all.includes(DROPPED) ? all : [...all, DROPPED];
      all.push(value);
    }
  }
  return all;
}

function isSame(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind === "module" && b.kind === "module") return a.unit === b.unit;
  if (!("declaration" in a) || !("declaration" in b)) return false;
  return (
    a.kind === b.kind && a.declaration === b.declaration && a.bindings === b.bindings && a.hides === b.hides
  );
}
