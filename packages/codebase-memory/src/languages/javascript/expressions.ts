import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import type { OccurrenceRole } from "../../facts/occurrences.js";
import * as terms from "../../facts/terms.js";
import { EXTERNAL, UNKNOWN, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { withLibraryTypes } from "./libraries.js";
import { propertyName, startOfKey, stringValue } from "./naming.js";

/** The elements of a long list are alike, so its first few give their type. */
const SAMPLED_ELEMENTS = 4;
const MAX_TUPLE_LENGTH = 4;

const WINDOW = terms.instance(terms.free("Window"));

const literal: Reader = (node, build) => build.readInside(node) ?? EXTERNAL;
const inner: Reader = (node, build, expected) => build.read(node.first, expected);

export const expressionReaders: Readers = {
  identifier(node, build) {
    const name = build.name(node);
    build.use("read", name, node);
    // A project adds its own members to `window` by declaring the interface again.
    return name.name === "window" && !build.scope.find("window") ? WINDOW : name;
  },
  member_expression: (node, build) =>
    build.use("read", readMember(node, build), node.field("property") ?? node),
  nested_identifier: readMember,
  this: (node, build) => build.name(node),
  super: (node, build) => terms.superOf(build.name(node, "value", "(class)")),

  string: () => EXTERNAL,
  number: () => EXTERNAL,
  regex: () => EXTERNAL,
  template_string: literal,

  parenthesized_expression: inner,
  non_null_expression: inner,
  await_expression: (node, build) => terms.awaited(build.read(node.first)),
  sequence_expression: (node, build) => build.readAll(node.children).at(-1),
  instantiation_expression: (node, build) =>
    terms.specialize(build.read(node.first), typeArguments(node, build)),

  as_expression(node, build, expected) {
    const [value, type] = node.children;
    if (type) return readAsserted(value, type, build);
    const isShortTuple = isTuple(value) && value.children.length <= MAX_TUPLE_LENGTH;
    return isShortTuple ? terms.tuple(readElements(value, expected, build)) : build.read(value, expected);
  },
  type_assertion: (node, build) => readAsserted(node.children[1], node.first?.first, build),
  satisfies_expression: (node, build) => build.read(node.first, build.read(node.children[1])),

  array: (node, build, expected) => arrayOf(readElements(node, expected, build)),
  subscript_expression: (node, build) => readSubscript(node, build, "read"),

  call_expression(node, build, expected) {
    const callee = node.field("function");
    const args = node.field("arguments");
    const specifier = stringValue(args?.first);
    if (specifier !== undefined && callee?.text === "require") return build.import(specifier, node);
    if (specifier !== undefined && callee?.type === "import") {
      return terms.builtinOf("Promise", build.import(specifier, node));
    }
    return readForwardingCall(callee, args, expected, build) ?? readCall(node, callee, build);
  },

  new_expression(node, build) {
    const callee = terms.specialize(readCallee(node.field("constructor"), build), typeArguments(node, build));
    return terms.construct(callee, readArguments(node, callee, build));
  },

  decorator(node, build) {
    if (node.first?.type === "call_expression") build.read(node.first);
    else readCallee(node.first, build);
  },
};

function readElements(array: SyntaxNode, expected: Term, build: FactsBuilder): Term[] {
  const { children } = array;
  const mayBeTuple = children.length <= MAX_TUPLE_LENGTH;
  const anyElement = expected === UNKNOWN ? UNKNOWN : terms.elementOf(expected);
  return children.map((element, position) => {
    if (element.type === "spread_element") return terms.elementOf(build.read(element.first, expected));
    return build.read(
      element,
      mayBeTuple && expected !== UNKNOWN ? terms.item(expected, position) : anyElement,
    );
  });
}

function arrayOf(elements: readonly Term[]): Term {
  return terms.builtinOf("Array", terms.union(elements.slice(0, SAMPLED_ELEMENTS)));
}

/** Whether each element of an array literal has a known position. */
function isTuple(node: SyntaxNode | undefined): node is SyntaxNode & { type: "array" } {
  return node?.type === "array" && !node.has("spread_element");
}

export function readSubscript(node: SyntaxNode, build: FactsBuilder, role: OccurrenceRole): Term {
  const object = build.read(node.field("object"));
  const index = node.field("index");
  build.read(index);
  const anyItem = terms.member(object, PROTOCOL.item);
  if (index?.type === "number") return terms.first(terms.item(object, Number(index.text) || 0), anyItem);
  const key = index?.type === "string" ? propertyName(index) : undefined;
  if (!index || key === undefined) return anyItem;
  return terms.first(build.useAt(role, terms.member(object, key), startOfKey(index)), anyItem);
}

export function readMember(node: SyntaxNode, build: FactsBuilder): Term {
  return terms.member(build.read(node.field("object")), node.field("property")?.text ?? "");
}

/** `x as any` hides the type of `x` from the compiler, but the value is still `x`. */
function readAsserted(
  value: SyntaxNode | undefined,
  type: SyntaxNode | undefined,
  build: FactsBuilder,
): Term {
  const asserted = build.read(type);
  const actual = build.read(value, asserted);
  return asserted === UNKNOWN ? actual : asserted;
}

/** Reads one of the language's calls that return their argument in some form, which no prelude can describe. */
function readForwardingCall(
  callee: SyntaxNode | undefined,
  args: SyntaxNode | undefined,
  expected: Term,
  build: FactsBuilder,
): Term | undefined {
  const argument = args?.first;
  if (argument?.type !== "object" && argument?.type !== "array") return undefined;
  const name = callee?.text;
  const readArgument = (wanted: Term) => {
    readCallee(callee, build);
    return build.read(argument, wanted);
  };

  if (name === "Object.freeze") return readArgument(expected);
  if (name === "Promise.resolve") return terms.builtinOf("Promise", readArgument(terms.awaited(expected)));
  if (name !== "Promise.all" || !isTuple(argument)) return undefined;
  readCallee(callee, build);
  return terms.builtinOf("Promise", terms.tuple(readElements(argument, UNKNOWN, build).map(terms.awaited)));
}

function readCall(node: SyntaxNode, calleeNode: SyntaxNode | undefined, build: FactsBuilder): Term {
  const method = calleeNode?.type === "member_expression" ? calleeNode.field("property")?.text : undefined;
  const isIndirect = method === "call" || method === "apply";
  if (calleeNode && (isIndirect || method === "bind")) {
    // This is either a function's own `call`, `apply` or `bind`, or an ordinary method of that name.
    const subject = build.read(calleeNode.field("object"));
    const ordinary = terms.member(subject, method);
    build.use(
      "call",
      isIndirect ? terms.first(ordinary, terms.member(subject, PROTOCOL.itself)) : ordinary,
      calleeNode.field("property") ?? node,
    );
    const result = terms.call(ordinary, readArguments(node, ordinary, build));
    return terms.first(result, isIndirect ? terms.call(subject) : terms.member(subject, PROTOCOL.itself));
  }

  const named = withLibraryTypes(readCallee(calleeNode, build), build);
  const callee = terms.specialize(named, typeArguments(node, build));
  const result = terms.call(callee, readArguments(node, callee, build));
  // TypeScript's grammar reads `await f<T>(x)` as a call of `await f`.
  return calleeNode?.type === "await_expression" ? terms.awaited(result) : result;
}

/** Reads what is being called, and records the call on the line of its name. */
export function readCallee(
  node: SyntaxNode | undefined,
  build: FactsBuilder,
  role: "call" | "render" = "call",
): Term {
  switch (node?.type) {
    case "identifier":
    case "super":
      return build.use(role, build.name(node), node);
    case "member_expression":
      return build.use(role, readMember(node, build), node.field("property") ?? node);
    case "subscript_expression":
      return readSubscript(node, build, "call");
    case "non_null_expression":
    case "parenthesized_expression":
    case "await_expression":
      return readCallee(node.first, build);
    case "sequence_expression":
      build.readAll(node.children.slice(0, -1));
      return readCallee(node.children.at(-1), build);
    default:
      return build.read(node);
  }
}

export function typeArguments(node: SyntaxNode, build: FactsBuilder): Term[] {
  return build.readAll(node.field("type_arguments")?.children);
}

function readArguments(node: SyntaxNode, callee: Term, build: FactsBuilder): Term[] {
  const list = node.field("arguments");
  if (list?.type !== "arguments") return build.readInside(list) ?? [];

  // A callback's parameters may take their types from the arguments before it.
  const args: Term[] = [];
  for (const argument of list.children)
    args.push(build.read(argument, terms.parameterOf(callee, args.length, args)));
  return args;
}
