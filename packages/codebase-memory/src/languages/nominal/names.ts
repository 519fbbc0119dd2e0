// Resolves names without a qualifier, for languages in which a class can use its members without a receiver.
import type { FactsBuilder } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import type { Scope } from "../../facts/scope.js";
import { UNKNOWN, externalType, first, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";

const RECEIVER = "this";

/** A nested type is also stored under this key, so that a field of the same name cannot hide it. */
export const typeKey = (name: string) => `type ${name}`;

/** This is the key of an extension, which is called as if it were a member of its first parameter. */
export const extensionKey = (name: string) => `.${methodKey(name)}`;

/** Makes the members of `receiver` visible in the current scope. `label` is how inner code can name it. */
export function bindReceiver(receiver: Term, build: FactsBuilder, label?: string): void {
  build.scope.bind(RECEIVER, receiver);
  if (label) build.scope.bind(`${RECEIVER}@${label}`, receiver);
}

/** Returns each value that `this` may be, the innermost first. */
export function receivers(build: FactsBuilder): Term[] {
  return scopesAround(build).flatMap((scope) => latest(scope, RECEIVER) ?? []);
}

export function thisOf(build: FactsBuilder, label?: string): Term {
  return (label && local(`${RECEIVER}@${label}`, build)) || first(...receivers(build));
}

/** Returns what a local name holds at the current point in the file. */
export function local(name: string, build: FactsBuilder): Term | undefined {
  for (const scope of scopesAround(build)) {
    const term = latest(scope, name);
    if (term) return term;
  }
  return undefined;
}

export function bindLocal(name: SyntaxNode | undefined, value: Term, build: FactsBuilder): void {
  if (name) build.scope.bind(name.text, value);
  build.local(name);
}

/** Resolves a name that is not local. It is a member of an enclosing class, or else something that the file can see. */
export function nonLocal(node: SyntaxNode, build: FactsBuilder, name = node.text): Term {
  return first(...receivers(build).map((each) => member(each, name)), build.name(node, "both", name));
}

/** Reads a name as a value, and records the use. */
export function readName(node: SyntaxNode, build: FactsBuilder, name = node.text): Term {
  const held = local(name, build);
  if (!held) return build.use("read", nonLocal(node, build, name), node);
  // A class or a function that is declared in a block is a symbol, unlike a variable.
  if (held.op === "declared" && held.symbol?.name === name) return build.use("read", held, node);
  build.local(node);
  return held;
}

/** The receivers of the classes that lie between this point and the declaration of a local, the innermost first. */
export function receiversInside(name: string, build: FactsBuilder): Term[] {
  const found: Term[] = [];
  for (let scope = build.scope; scope.parent; scope = scope.parent) {
    if (scope.own(name)) return found;
    const receiver = latest(scope, RECEIVER);
    if (receiver) found.push(receiver);
  }
  return [];
}

/**
 * Returns the declaration of a type. A type from outside the project keeps its name, which helps to choose among
 * overloads.
 */
export function typeNamed(node: SyntaxNode, build: FactsBuilder, name = node.text): Term {
  const own = local(typeKey(name), build);
  if (own?.op === "declared" && own.role === "typeParameter") build.local(node);
  if (own) return own;
  const nested = receivers(build).map((each) => member(each, typeKey(name)));
  return first(...nested, build.name(node, "both", name), foreignType(name));
}

const SPELLINGS = new Map([
  ["any", "object"],
  ["bool", "boolean"],
  ["character", "char"],
  ["int32", "int"],
  ["int64", "long"],
  ["integer", "int"],
]);

/** Returns a type from outside the project. All its spellings and boxed forms get the same name. */
export function foreignType(name: string): Term {
  const lower = name.toLowerCase();
  return name === "" ? UNKNOWN : externalType(SPELLINGS.get(lower) ?? lower);
}

function scopesAround({ scope: innermost }: FactsBuilder): Scope[] {
  const scopes: Scope[] = [];
  for (let scope = innermost; scope.parent; scope = scope.parent) scopes.push(scope);
  return scopes;
}

function latest(scope: Scope, name: string): Term | undefined {
  return scope.own(name)?.meanings.at(-1)?.term;
}
