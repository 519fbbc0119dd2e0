import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import * as terms from "../../facts/terms.js";
import { EXTERNAL, UNKNOWN, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { propertyName, stringValue } from "./naming.js";

/** The elements of a long list are alike, so its first few give their type. */
const SAMPLED_ELEMENTS = 4;

const literal: Reader = (node, build) => build.readInside(node) ?? EXTERNAL;
const inner: Reader = (node, build, expected) => build.read(node.first, expected);

export const expressionReaders: Readers = {
  identifier: (node, build) => build.use("read", build.name(node), node),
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
    return type ? readAsserted(value, type, build) : build.read(value, expected);
  },
  type_assertion: (node, build) => readAsserted(node.children[1], node.first?.first, build),
  satisfies_expression: (node, build) => build.read(node.first, build.read(node.children[1])),

  array(node, build, expected) {
    const wanted = expected === UNKNOWN ? UNKNOWN : terms.elementOf(expected);
    const elements = node.children.map((element) =>
      element.type === "spread_element"
        ? terms.elementOf(build.read(element.first))
        : build.read(element, wanted),
    );
    return terms.builtinOf("Array", terms.union(elements.slice(0, SAMPLED_ELEMENTS)));
  },

  subscript_expression(node, build) {
    const object = build.read(node.field("object"));
    const index = node.field("index");
    build.read(index);
    const anyItem = terms.member(object, PROTOCOL.item);
    if (index?.type === "number") return terms.first(terms.item(object, Number(index.text) || 0), anyItem);
    const key = index?.type === "string" ? propertyName(index) : undefined;
    return key === undefined ? anyItem : terms.first(terms.member(object, key), anyItem);
  },

  call_expression(node, build) {
    const callee = node.field("function");
    const args = node.field("arguments");
    const specifier = stringValue(args?.first);
    if (specifier !== undefined && callee?.text === "require") return build.import(specifier, node);
    if (specifier !== undefined && callee?.type === "import") {
      return terms.builtinOf("Promise", build.import(specifier, node));
    }
    return readCall(node, callee, build);
  },

  new_expression(node, build) {
    const callee = terms.specialize(readCallee(node.field("constructor"), build), typeArguments(node, build));
    return terms.construct(callee, readArguments(node, callee, build));
  },

  decorator(node, build) {
    if (node.first?.type === "call_expression") build.read(node.first);
    else readCallee(node.first, build);
  },

  jsx_opening_element: readElement,
  jsx_self_closing_element: readElement,
  jsx_closing_element: () => {},
  jsx_expression: inner,
};

function readMember(node: SyntaxNode, build: FactsBuilder): Term {
  return terms.member(build.read(node.field("object")), node.field("property")?.text ?? "");
}

/** `x as any` hides what `x` is from the compiler, but changes nothing about what is called. */
function readAsserted(
  value: SyntaxNode | undefined,
  type: SyntaxNode | undefined,
  build: FactsBuilder,
): Term {
  const asserted = build.read(type);
  const actual = build.read(value, asserted);
  return asserted === UNKNOWN ? actual : asserted;
}

function readCall(node: SyntaxNode, calleeNode: SyntaxNode | undefined, build: FactsBuilder): Term {
  const method = calleeNode?.type === "member_expression" ? calleeNode.field("property")?.text : undefined;
  const isIndirect = method === "call" || method === "apply";
  if (calleeNode && (isIndirect || method === "bind")) {
    // Either a function's own `call`, `apply` or `bind`, or an ordinary method of that name.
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

  const callee = terms.specialize(readCallee(calleeNode, build), typeArguments(node, build));
  return terms.call(callee, readArguments(node, callee, build));
}

/** Reads what is being called, and records the call on the line of its name. */
function readCallee(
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
      return node.field("index")?.type === "string"
        ? build.use("call", build.read(node), node)
        : build.read(node);
    case "non_null_expression":
    case "parenthesized_expression":
      return readCallee(node.first, build);
    // TypeScript's grammar reads `await f<T>(x)` as a call of `await f`.
    case "await_expression":
      return readCallee(node.first, build);
    case "sequence_expression":
      build.readAll(node.children.slice(0, -1));
      return readCallee(node.children.at(-1), build);
    default:
      return build.read(node);
  }
}

function typeArguments(node: SyntaxNode, build: FactsBuilder): Term[] {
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

/** A name in lower case is the platform's own element, and not a component. */
function readElement(node: SyntaxNode, build: FactsBuilder): void {
  const name = node.field("name");
  const isComponent = name?.type === "member_expression" || /^[^a-z]/.test(name?.text ?? "");
  const properties = terms.parameterOf(isComponent ? readCallee(name, build, "render") : UNKNOWN, 0);

  for (const attribute of node.fields("attribute")) {
    const [key, value] = attribute.children;
    if (attribute.type === "jsx_attribute" && key) build.read(value, terms.member(properties, key.text));
    else build.read(attribute);
  }
}
