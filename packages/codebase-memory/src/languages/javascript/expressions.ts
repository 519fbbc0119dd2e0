import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import type { OccurrenceRole } from "../../facts/occurrences.js";
import * as terms from "../../facts/terms.js";
import { EXTERNAL, UNKNOWN, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { propertyName, startOfKey } from "./naming.js";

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
};

export function readElements(array: SyntaxNode, expected: Term, build: FactsBuilder): Term[] {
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
export function isTuple(node: SyntaxNode | undefined): node is SyntaxNode & { type: "array" } {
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
  if (asserted === UNKNOWN) return actual;
  // A function stays the same function under any type.
  const isNamed = actual.op === "name" || actual.op === "member" || value?.type === "as_expression";
  return isNamed ? terms.union([asserted, terms.member(actual, PROTOCOL.itself)]) : asserted;
}

export function typeArguments(node: SyntaxNode, build: FactsBuilder): Term[] {
  return build.readAll(node.field("type_arguments")?.children);
}
