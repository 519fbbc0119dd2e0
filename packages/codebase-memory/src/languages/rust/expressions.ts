import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import {
  UNKNOWN,
  awaited,
  builtinOf,
  call,
  elementOf,
  first,
  member,
  tuple,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { callMethod, callPath, readArguments, useField, type Argument } from "./calls.js";
import { nameOf } from "./naming.js";
import { pathTerm, readTypeArguments, segmentsOf } from "./paths.js";

const PATH = /^(identifier|scoped_identifier)$/;
const COMPARISON = /^(==|!=|<=?|>=?|&&|\|\|)$/;

const last: Reader = (node, build, expected) => build.read(node.children.at(-1), expected);

const path: Reader = (node, build) => {
  const segments = segmentsOf(node, build);
  return build.use("read", pathTerm(segments, build, "value"), segments.at(-1)?.node ?? node);
};

export const expressionReaders: Readers = {
  identifier: path,
  scoped_identifier: path,
  self: (node, build) => build.name(node),
  label: (node, build) => build.local(node.first),
  string_literal: () => builtinOf("str"),
  char_literal: () => builtinOf("char"),
  parenthesized_expression: last,
  reference_expression: last,
  unary_expression: last,

  field_expression(node, build) {
    const [owner, name] = [build.read(node.field("value")), node.field("field")];
    return name && useField("read", owner, name, build);
  },
  try_expression: (node, build) => elementOf(build.read(node.first)),
  await_expression: (node, build) => awaited(build.read(node.first)),
  type_cast_expression: (node, build) => build.readAll(node.children).at(-1),
  tuple_expression: (node, build) => tuple(build.readAll(node.children)),
  array_expression: (node, build) => builtinOf("_slice_", build.readAll(node.children)[0] ?? UNKNOWN),
  range_expression: (node, build) => builtinOf("Iterator", first(...build.readAll(node.children))),

  binary_expression(node, build) {
    const left = build.read(node.field("left"));
    build.read(node.field("right"));
    return COMPARISON.test(node.field("operator")?.text ?? "") ? UNKNOWN : left;
  },

  assignment_expression: (node, build) =>
    void build.read(node.field("right"), build.read(node.field("left"))),

  index_expression(node, build) {
    const [collection = UNKNOWN] = build.readAll(node.children);
    return node.has("range_expression") ? collection : member(collection, PROTOCOL.item);
  },

  struct_expression(node, build) {
    const value = build.read(node.field("name"));
    for (const part of node.field("body")?.children ?? []) {
      const last = part.children.at(-1);
      const name = part.type === "shorthand_field_initializer" ? last : part.field("field");
      build.read(last, name ? useField("write", value, name, build) : value);
    }
    return value;
  },

  call_expression(node, build, expected) {
    const callee = node.field("function");
    const named = callee?.type === "generic_function" ? callee.field("function") : callee;
    const args = argumentsOf(node, build);
    if (PATH.test(named?.type ?? "")) return callPath(segmentsOf(callee, build), args, expected, build);

    const method = named?.type === "field_expression" ? named.field("field") : undefined;
    if (method?.type !== "field_identifier") return callValue(build.read(callee), args);
    const typeArguments = readTypeArguments(callee?.field("type_arguments"), build);
    return callMethod(
      build.read(named?.field("value")),
      { node: method, name: nameOf(method), typeArguments },
      args,
      build,
    );
  },
};

function argumentsOf(node: SyntaxNode, build: FactsBuilder): Argument[] {
  const nodes = node.field("arguments")?.children.filter(({ type }) => type !== "attribute_item") ?? [];
  return nodes.map((argument) => (expected) => build.read(argument, expected));
}

function callValue(callee: Term, args: readonly Argument[]): Term {
  return call(callee, readArguments(callee, args));
}
