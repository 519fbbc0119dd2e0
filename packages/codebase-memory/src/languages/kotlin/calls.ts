import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import {
  UNKNOWN,
  builtin,
  builtinOf,
  first,
  instance,
  member,
  superOf,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isQualifiedType } from "../jvm/names.js";
import { useNamedArgument } from "../named-arguments.js";
import { extension, method, namesake, readCall, unqualified, value, type Reading } from "../nominal/calls.js";
import { extensionKey, local, nonLocal, receivers, thisOf, typeNamed } from "../nominal/names.js";
import { qualified } from "./names.js";
import { readIdentifier } from "./identifiers.js";
import { typeArguments } from "./types.js";

export const callReaders: Readers = {
  call_expression(node, build) {
    // In `f(a) { … }`, the grammar sees a call of the result of `f(a)`.
    const lambda = trailingLambda(node);
    const isWrapped =
      lambda && node.first?.type === "call_expression" && !suffixOf(node)?.has("value_arguments");
    const invocation = isWrapped ? node.first : node;
    const suffix = suffixOf(invocation);
    const args = [
      ...argumentsOf(suffix),
      ...(lambda ? [lambda] : []),
      ...(isWrapped ? lambdasOf(invocation) : []),
    ];

    const { readings, at } = readCallee(invocation.first, build);
    readArgumentNames(
      suffix,
      maySetProperties(at?.text ?? "") ? readings.map(({ callee }) => callee) : [],
      build,
    );
    return readCall(readings, { at, args, typeArguments: typeArguments(suffix, build) }, build);
  },

  infix_expression(node, build) {
    const [left, at, right] = node.children;
    return at && readCall(onReceiver(build.read(left), at, build), { at, args: [right] }, build);
  },

  callable_reference(node, build) {
    const name = node.child("simple_identifier");
    const owner = node.child("type_identifier");
    const holder = owner && readReferenced(owner, build);
    if (holder && node.has("class")) return builtinOf("KClass", instance(holder));
    if (!name) return build.readInside(node);
    const key = methodKey(name.text);
    const target = holder
      ? first(member(holder, key), member(holder, name.text))
      : (local(key, build) ?? first(nonLocal(name, build, key), nonLocal(name, build)));
    return build.use("read", target, name);
  },

  /** An annotation with arguments. A supertype's constructor is read with its class. */
  constructor_invocation(node, build) {
    readArgumentNames(node, [build.read(node.child("user_type"))], build);
    build.read(node.child("value_arguments"));
  },

  super_expression: (_, build) => superOf(thisOf(build)),
  value_argument: (node, build, expected) => build.read(node.children.at(-1), expected),
};

/** Reads the name before `::`, which is a type or a value. */
function readReferenced(name: SyntaxNode, build: FactsBuilder): Term {
  if (local(name.text, build)) return readIdentifier(name, build);
  return build.use("read", first(typeNamed(name, build), nonLocal(name, build)), name);
}

function suffixOf(call: SyntaxNode): SyntaxNode | undefined {
  return call.child("call_suffix");
}

export function trailingLambda(call: SyntaxNode): SyntaxNode | undefined {
  return suffixOf(call)?.child("annotated_lambda")?.child("lambda_literal");
}

function lambdasOf(call: SyntaxNode): SyntaxNode[] {
  return [trailingLambda(call) ?? []].flat();
}

export function argumentsOf(owner: SyntaxNode | undefined): (SyntaxNode | undefined)[] {
  return owner?.child("value_arguments")?.children.map((argument) => argument.children.at(-1)) ?? [];
}

/** Only a constructor and `copy` set properties by their arguments, and a class's name starts with a capital. */
export function maySetProperties(callee: string): boolean {
  return /^(_*\p{Lu}|copy$)/u.test(callee);
}

/** Records the names of named arguments. With no `callees` that could set a property, they are only parameters' names. */
export function readArgumentNames(
  owner: SyntaxNode | undefined,
  callees: readonly Term[],
  build: FactsBuilder,
): void {
  for (const argument of owner?.child("value_arguments")?.children ?? []) {
    const name = argument.child("=")?.previous;
    if (name && callees.length > 0) useNamedArgument(callees, name, build);
    else build.local(name);
  }
}

function readCallee(
  node: SyntaxNode | undefined,
  build: FactsBuilder,
): { readings: Reading[]; at?: SyntaxNode } {
  if (node?.type === "simple_identifier") return readBareName(node, build);
  const name = node?.type === "navigation_expression" ? node.child("navigation_suffix")?.first : undefined;
  if (!node || !name) return { readings: [value(build.read(node))] };

  const receiver = build.read(node.first);
  const asType =
    isQualifiedType(node.text) && !local(node.text.replace(/\..*/, ""), build)
      ? qualified(node.text, node, build)
      : UNKNOWN;
  // If the name is not a function, it may be a nested class or a property that holds a function.
  return {
    readings: [...onReceiver(receiver, name, build), namesake(member(receiver, name.text)), value(asType)],
    at: name,
  };
}

function readBareName(name: SyntaxNode, build: FactsBuilder): { readings: Reading[]; at?: SyntaxNode } {
  const localFunction = local(methodKey(name.text), build);
  if (localFunction) return { readings: [value(localFunction)], at: name };
  const held = local(name.text, build);
  if (held?.op === "declared" && held.role === "class") return { readings: [value(held)], at: name };
  // Any other local of this name is ignored, because in `val size = size()` a later `size()` still calls the function.
  if (held?.op === "declared" && held.role === "function") {
    if (!held.symbol) build.local(name);
    return { readings: [value(held)], at: held.symbol && name };
  }

  const readings = [
    ...unqualified(name, build),
    ...(held ? [] : [namesake(nonLocal(name, build))]),
    { ...method(builtin("_extensions_"), name.text), isTentative: true },
    ...receivers(build).flatMap((receiver) => extensions(receiver, name, build)),
  ];
  return { readings, at: name };
}

function onReceiver(receiver: Term, name: SyntaxNode, build: FactsBuilder): Reading[] {
  return [method(receiver, name.text), ...extensions(receiver, name, build)];
}

function extensions(receiver: Term, name: SyntaxNode, build: FactsBuilder): Reading[] {
  const standard = member(builtin("_extensions_"), methodKey(name.text));
  return [...declaredExtensions(name, build), standard].map((callee) => extension(callee, receiver));
}

/** The project's extension functions and extension properties of this name, the nearest first. */
export function declaredExtensions(name: SyntaxNode, build: FactsBuilder): Term[] {
  const key = extensionKey(name.text);
  const own = local(key, build);
  return own ? [own] : [...receivers(build).map((each) => member(each, key)), build.name(name, "both", key)];
}
