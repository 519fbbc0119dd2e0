// A type is read as a value of that type, so that one resolver serves annotations and expressions alike.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import * as terms from "../../facts/terms.js";
import { EXTERNAL, UNKNOWN, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readFunction } from "./functions.js";
import { readMembers } from "./members.js";
import { propertyName, stringValue } from "./naming.js";

const inner: Reader = (node, build) => build.read(node.first);
const anyOf: Reader = (node, build) => terms.union(build.readAll(node.children));
const named: Reader = (node, build) => terms.instance(build.use("type", readTypeName(node, build), node));

/** The compiler's own operators on types, which no declaration in a prelude could express. */
const OPERATORS = new Map<string, (operand: Term) => Term>([
  ["ReturnType", (operand) => terms.call(operand)],
  ["InstanceType", (operand) => terms.construct(operand)],
  ["Awaited", terms.awaited],
]);

export const typeReaders: Readers = {
  type_annotation: inner,
  opting_type_annotation: inner,
  omitting_type_annotation: inner,
  parenthesized_type: inner,
  readonly_type: inner,
  optional_type: inner,
  // A member of either side is a member of the whole, so the two need not be told apart.
  union_type: anyOf,
  intersection_type: anyOf,
  type_identifier: named,
  nested_type_identifier: named,

  predefined_type: (node) => (["any", "unknown", "object"].includes(node.text) ? UNKNOWN : EXTERNAL),
  literal_type: () => UNKNOWN,
  type_predicate: () => EXTERNAL,
  this_type: (node, build) => build.name(node, "type"),
  array_type: (node, build) => terms.builtinOf("Array", build.read(node.first)),
  tuple_type: (node, build) =>
    terms.tuple(node.children.map((part) => build.read(part.field("type") ?? part))),
  type_query: (node, build) => terms.valueOf(readQueried(node.first, build)),

  generic_type(node, build) {
    const args = build.readAll(node.field("type_arguments")?.children);
    const operator = OPERATORS.get(node.field("name")?.text ?? "");
    if (operator && args[0]) return operator(args[0]);
    return terms.instance(build.use("type", readTypeName(node, build), node), args);
  },

  lookup_type(node, build) {
    const [object, key] = node.children;
    const owner = build.read(object);
    const name = key?.type === "literal_type" ? propertyName(key.first) : undefined;
    return terms.valueOf(terms.member(owner, name ?? PROTOCOL.item));
  },

  conditional_type: (node, build) =>
    build.inScope("block", () => {
      build.readAll([...node.fields("left"), ...node.fields("right")]);
      return terms.union([build.read(node.field("consequence")), build.read(node.field("alternative"))]);
    }),

  infer_type(node, build) {
    build.scope.bind(node.first?.text ?? "", UNKNOWN, "type");
  },

  object_type(node, build) {
    const object = build.declare("", "object");
    readMembers(node, object, object, build);
    return object;
  },

  constructor_type(node, build) {
    const object = build.declare("", "object");
    readFunction(node, object.add(build.declare(PROTOCOL.construct, "function")), build);
    return object;
  },
};

/** The declaration that a type's name leads to, without its arguments. */
export function readTypeName(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  switch (node?.type) {
    case "generic_type":
      return readTypeName(node.field("name"), build);
    case "type_identifier":
    case "identifier":
      return build.name(node, "type");
    case "nested_type_identifier":
    case "nested_identifier":
    case "member_expression":
      return terms.member(readTypeName(node.first, build), node.children.at(-1)?.text ?? "");
    default:
      return UNKNOWN;
  }
}

function readQueried(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  const specifier =
    node?.type === "call_expression" ? stringValue(node.field("arguments")?.first) : undefined;
  return node && specifier !== undefined ? build.import(specifier, node) : build.read(node);
}
