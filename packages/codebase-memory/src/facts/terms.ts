// The form that facts take while a file is read: linked objects, with names not yet looked up.
import type { SyntaxNode } from "../syntax/tree.js";
import { PROTOCOL, type Access, type Op, type Role, type Signature } from "./model.js";
import type { NameUse } from "./scope.js";
import type { SymbolKind } from "./symbol-kinds.js";

export type Term = Compound | NameUse | Draft;

export interface Compound {
  op: Exclude<Op, "declared">;
  label: string | number;
  operands: readonly Term[];
}

/** A declaration that is still being filled in. */
export class Draft {
  readonly op = "declared";
  members: Draft[] = [];
  readonly values: Term[] = [];
  readonly bases: Term[] = [];
  readonly typeParameters: Term[] = [];
  readonly signatures: Signature<Term>[] = [];
  symbol: SymbolDraft | undefined = undefined;
  position: number | undefined = undefined;
  isStatic = false;
  isGetter = false;
  isDefault = false;
  isPrototype = false;
  forwardsCalls = false;
  linkage: string | undefined = undefined;
  accesses: Access<Term> | undefined = undefined;
  /** Packing sets these to its position among the file's declarations, and to the expression that names it. */
  packedAt: number | undefined = undefined;
  packedAs: number | undefined = undefined;
  #isTyped = false;

  constructor(
    readonly name: string,
    readonly role: Role,
    public group: string,
  ) {}

  add(member: Draft): Draft {
    // A member is found by its name, so that is the name to track it under.
    member.group = member.name;
    this.members.push(member);
    return member;
  }

  withdraw(name: string): void {
    this.members = this.members.filter((member) => member.name !== name);
  }

  /** A variable holds any of the things assigned to it, unless its type is written down. */
  assign(value: Term, isTyped = false): void {
    if (this.#isTyped) return;
    if (isTyped) this.values.length = 0;
    this.values.push(value);
    this.#isTyped = isTyped;
  }

  member(name: string): Draft | undefined {
    return this.members.findLast((member) => member.name === name);
  }
}

/** Where a symbol is in the tree. Its text is worked out once the file has been read. */
export interface SymbolDraft {
  name: string;
  qualifiedName: string;
  kind: SymbolKind;
  slot: number;
  /** The nodes that make it up, in order: decorators, overloads, the definition. */
  extent: SyntaxNode[];
  /** The nodes that hold its own name. */
  nameNodes: SyntaxNode[];
  /** The range of its signature, and words to put before that. */
  header: { start: number; end: number; node: SyntaxNode; prefix?: string };
  /** The qualifier of the symbols that are declared inside it, where that is not its own qualified name. */
  innerQualifier?: string;
  /** It only holds data, so what its type or its value uses counts as used by the symbol around it. */
  isData?: boolean;
  /** If another symbol of the file has the same qualified name, this one is merged into it. */
  yieldsToNamesake?: boolean;
  /** Its documentation, if that is not the comment above it. */
  documentation?: string;
  /** Text from outside its extent that counts in its fingerprint, such as a modifier. */
  context?: string;
  /** How it is named in stored anchors, where that differs. */
  formerly?: Pick<SymbolDraft, "name" | "qualifiedName" | "nameNodes">;
  /** Nodes outside its extent that count in its fingerprint. */
  borrows?: SyntaxNode[];
  isExported: boolean;
  /** It is declared inside a function. */
  isLocal: boolean;
}

const compound = (op: Compound["op"], operands: readonly Term[], label: string | number = 0): Compound => ({
  op,
  label,
  operands,
});

export const UNKNOWN = compound("unknown", []);
export const EXTERNAL = compound("external", []);

export const externalType = (name: string) => compound("external", [], name);
export const builtin = (name: string) => compound("builtin", [], name);
export const shared = (names: readonly string[]) => compound("shared", [], names.join(" "));
export const free = (name: string) => compound("free", [], name);
export const imported = (specifier: string) => compound("import", [], specifier);
export const member = (owner: Term, name: string) => compound("member", [owner], name);
export const keyword = (callee: Term, name: string) => compound("keyword", [callee], name);
export const key = (owner: Term, name: string) => compound("key", [owner], name);
export const literalKey = (type: Term, name: string, value: Term) =>
  compound("literalKey", [type, value], name);
export const call = (callee: Term, args: readonly Term[] = []) => compound("call", [callee, ...args]);
export const construct = (callee: Term, args: readonly Term[] = []) => compound("new", [callee, ...args]);
export const instance = (type: Term, args: readonly Term[] = []) => compound("instance", [type, ...args]);
export const self = (owner: Term) => compound("self", [owner]);
export const superOf = (receiver: Term) => compound("super", [receiver]);
export const classOf = (value: Term) => compound("classOf", [value]);
export const valueOf = (variable: Term) => compound("value", [variable]);
export const first = (...choices: Term[]) => compound("first", choices);
export const tuple = (items: readonly Term[]) => compound("tuple", items);
export const item = (collection: Term, position: number) => compound("item", [collection], position);
export const pick = (type: Term, names: readonly string[]) => compound("pick", [type], names.join(" "));
export const omit = (type: Term, names: readonly string[]) => compound("omit", [type], names.join(" "));
export const variant = (value: Term, field: string, tags: Term, isEqual: boolean) =>
  compound(isEqual ? "tagged" : "notTagged", [value, tags], field);
export const guard = (predicate: Term) => compound("guard", [predicate]);
export const elementOf = (collection: Term) => member(collection, PROTOCOL.element);
export const awaited = (value: Term) => first(member(value, PROTOCOL.awaited), value);

/** A default value gives a parameter's type. A default function does not show which function will be called. */
export const likeInstance = (value: Term) => instance(classOf(value));

/** A value of one of the prelude's types. */
export const builtinOf = (name: string, ...args: Term[]) => instance(builtin(name), args);

const MAX_EARLIER_ARGUMENTS = 3;

export function parameterOf(callee: Term, position: number, earlier: readonly Term[] = []): Term {
  if (callee === UNKNOWN) return UNKNOWN;
  return compound("parameter", [callee, ...earlier.slice(0, MAX_EARLIER_ARGUMENTS)], position);
}

/** If a tentative overload is not found, that does not show that the call leaves the project. */
export function overload(
  named: Term,
  args: readonly Term[],
  isTentative = false,
  labels?: readonly string[],
): Term {
  const mark = Number(isTentative);
  return compound("overload", [named, ...args], labels ? [mark, ...labels].join(":") : mark);
}

export function specialize(generic: Term, args: readonly Term[]): Term {
  return args.length === 0 ? generic : compound("specialize", [generic, ...args]);
}

export function union(choices: readonly Term[]): Term {
  return choices.length > 1 ? compound("union", choices) : (choices[0] ?? UNKNOWN);
}
