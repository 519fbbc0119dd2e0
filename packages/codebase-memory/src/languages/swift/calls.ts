import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL, TRAILING_CLOSURE, methodKey } from "../../facts/model.js";
import {
  UNKNOWN,
  builtin,
  builtinOf,
  classOf,
  first,
  instance,
  member,
  valueOf,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readLabels, type Callee } from "../labelled/callee.js";
import { extensionCall } from "../labelled/extensions.js";
import { CONSTRUCTOR } from "../labelled/functions.js";
import { isCapitalized } from "../labelled/symbols.js";
import { method, namesake, readCall, unqualified, value, type Reading } from "../nominal/calls.js";
import { foreignType, local, receivers, typeNamed } from "../nominal/names.js";
import { implicitMember, lastOperand, outerName, readTarget } from "./expressions.js";
import { SYSTEM_TYPES } from "./modules.js";
import { inModule, lastName, readTypeName, typeArguments, typeIn } from "./types.js";

export const callReaders: Readers = {
  call_expression(node, build, outer) {
    const suffixes = node.children.slice(1);
    let called = node.first;
    // In `f(a) { … }`, the grammar can see a call of the result of `f(a)`.
    if (called?.type === "call_expression" && !suffixes[0]?.has("value_arguments") && !isIndexing(called)) {
      suffixes.unshift(...called.children.slice(1));
      called = called.first;
    }
    const { operand, expected } = lastOperand(called, outer, build);
    if (!isIndexing(node)) return readInvocation(readCallee(operand, expected, build), suffixes, build);

    const owner = build.read(operand);
    for (const argument of argumentsIn(suffixes)) build.read(argument.value, member(owner, PROTOCOL.key));
    return valueOf(member(owner, PROTOCOL.item));
  },

  constructor_expression(node, build) {
    const written = typeIn(node);
    const suffixes = node.children.slice(1);
    if (written?.type !== "user_type") return build.readAll(node.children)[0];
    const callee = construction(readTypeName(written, build), lastName(written), build);
    return readInvocation({ ...callee, typeArguments: typeArguments(written, build) }, suffixes, build);
  },

  macro_invocation: (node, build) => build.read(node.child("call_suffix")),
  value_argument: (node, build) => build.read(node.field("value")),
};

function isIndexing(call: SyntaxNode): boolean {
  return call.child("call_suffix")?.child("value_arguments")?.has("[") ?? false;
}

function argumentsIn(suffixes: readonly SyntaxNode[]) {
  const parts = suffixes.flatMap(({ children }) => children);
  return parts.flatMap((part) => {
    if (part.type === "value_arguments")
      return part.children.map((each) => ({
        name: each.field("name"),
        value: each.field("value"),
        isTrailing: false,
      }));
    const name = part.previous?.type === ":" ? part.previous.previous : undefined;
    return part.type === "lambda_literal" ? [{ name, value: part, isTrailing: true }] : [];
  });
}

function readInvocation(callee: Callee, suffixes: readonly SyntaxNode[], build: FactsBuilder): Term {
  const { readings, at } = callee;
  const written = argumentsIn(suffixes);
  readLabels(
    callee,
    written.map(({ name }) => name),
    build,
  );
  // `f(a:b:)` names a function without calling it.
  if (at && written.length === 1 && !written[0]?.value)
    return build.use(
      "read",
      first(...readings.filter(({ receiver }) => !receiver).map((each) => each.callee)),
      at,
    );

  const labels = written.map(
    ({ name, isTrailing }) => name?.text.replaceAll("`", "") ?? (isTrailing ? TRAILING_CLOSURE : ""),
  );
  const args = written.map((each) => each.value);
  return readCall(readings, { at, args, labels, typeArguments: callee.typeArguments }, build);
}

function readCallee(node: SyntaxNode | undefined, expected: Term, build: FactsBuilder): Callee {
  if (node?.type === "simple_identifier") return readBareName(node, build);
  if (node?.type === "array_literal") {
    const element = instance(build.read(node.first));
    return { readings: [{ ...value(UNKNOWN), constructs: builtin("Array") }], typeArguments: [element] };
  }
  const implicit = node && implicitMember(node);
  if (implicit?.text === "init") return construction(classOf(valueOf(expected)), implicit, build);
  if (implicit) return { readings: onReceiver(expected, implicit, build), at: implicit };

  const name = node?.type === "navigation_expression" ? node.child("navigation_suffix")?.first : undefined;
  if (!node?.first || !name) return { readings: [value(build.read(node))] };
  const receiver = readTarget(node, expected, build);
  if (name.text === "init") {
    if (!/^(self|super)$/.test(node.first.text)) return construction(receiver, name, build);
    return { readings: [namesake(member(receiver, CONSTRUCTOR))], at: name };
  }

  const readings = [
    ...onReceiver(receiver, name, build),
    namesake(inModule(node.first, name, build, methodKey(name.text))),
  ];
  if (!isCapitalized(name.text)) return { readings, at: name };
  const nested = first(
    member(receiver, name.text),
    inModule(node.first, name, build),
    foreignType(name.text),
  );
  const made = construction(nested, name, build, false);
  return { ...made, readings: [...readings, ...made.readings] };
}

function onReceiver(receiver: Term, { text }: SyntaxNode, build: FactsBuilder): Reading[] {
  return [
    method(receiver, text),
    extensionCall(receiver, text, build),
    ...(isCapitalized(text) ? [] : [namesake(member(receiver, text))]),
    ...(/^(sheet|fullScreenCover|popover|navigationDestination|onChange)$/.test(text)
      ? [{ ...method(builtinOf("_modifiers_"), text), isTentative: true }]
      : []),
  ];
}

function readBareName(name: SyntaxNode, build: FactsBuilder): Callee {
  const { text } = name;
  // A repair has made a call of this macro.
  if (text.startsWith("#")) return { readings: [] };
  const held = local(text, build);
  if (held && !isCapitalized(text) && held.op === "declared" && !held.symbol) {
    build.local(name);
    return { readings: [value(held)] };
  }
  const own = local(methodKey(text), build);
  const functions = [...(own ? [namesake(own)] : []), ...unqualified(name, build)];
  if (isCapitalized(text)) {
    const made = construction(first(held ?? UNKNOWN, typeNamed(name, build)), name, build);
    return { ...made, readings: [...functions, ...made.readings] };
  }
  const extensions = receivers(build).map((each) => extensionCall(each, text, build));
  return {
    readings: [...functions, ...extensions, namesake(held ? valueOf(held) : outerName(text, build))],
    at: name,
  };
}

/** If the system has a type of the same name, the project's is meant only where one of its initialisers fits. */
function construction(type: Term, at: SyntaxNode, build: FactsBuilder, mayBeSystem = true): Callee {
  const initializer = namesake(member(first(instance(type), type), CONSTRUCTOR));
  const own = { ...initializer, constructs: type, mustFit: mayBeSystem && SYSTEM_TYPES.has(at.text) };
  return { readings: [own, extensionCall(instance(type), CONSTRUCTOR, build)], at, type };
}
