import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import {
  UNKNOWN,
  call,
  classOf,
  externalType,
  first,
  member,
  overload,
  specialize,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isC, meaningsOf, named, ownerOf, placeOf, segmentsOf } from "./names.js";
import { readType } from "./types.js";

const NAME = /^(identifier|qualified_identifier|template_function)$/;
const CAST = /^(static|dynamic|const|reinterpret)_cast$/;
const CONDITION = /^(==|!=|<=?|>=?|&&|\|\|)$/;

const BOOLEAN = externalType("boolean");
const WIDE = externalType("wchar_t");
const STRING = externalType("string");

const name: Reader = (node, build) => {
  const segments = segmentsOf(node, build);
  return build.use("read", named(segments, build), segments.at(-1)?.node ?? node);
};
const firstPart: Reader = (node, build) => build.readAll(node.children)[0];
const lastPart: Reader = (node, build) => build.readAll(node.children).at(-1);

export const expressionReaders: Readers = {
  identifier: name,
  qualified_identifier: name,
  template_function: name,
  this: (_, build) => placeOf(build).receivers[0],
  true: () => BOOLEAN,
  false: () => BOOLEAN,
  string_literal: ({ text }) => (text.startsWith("L") ? WIDE : STRING),
  char_literal: ({ text }) => (text.startsWith("L") ? WIDE : externalType("char")),
  number_literal: ({ text }) => externalType(text.includes(".") ? "double" : "int"),
  parenthesized_expression: lastPart,
  comma_expression: lastPart,
  assignment_expression: firstPart,
  update_expression: firstPart,
  cast_expression: firstPart,
  conditional_expression: (node, build) => first(...build.readAll(node.children).slice(1)),

  binary_expression(node, build) {
    const [left] = build.readAll(node.children);
    return CONDITION.test(node.field("operator")?.text ?? "") ? BOOLEAN : left;
  },

  pointer_expression(node, build) {
    const operand = build.read(node.field("argument"));
    return node.has("*") ? through("operator*", operand, build) : operand;
  },

  subscript_expression: (node, build) =>
    through("operator[]", build.readAll(node.children)[0] ?? UNKNOWN, build),
  field_expression(node, build) {
    const { term, at } = readMember(node, build);
    return build.use("read", term, at);
  },
  new_expression: readConstruction,
  compound_literal_expression: readConstruction,

  call_expression(node, build) {
    const callee = node.field("function");
    const args = build.readAll(node.field("arguments")?.children);
    if (callee?.type === "field_expression") {
      const { term, at, typeArguments } = readMember(callee, build);
      return call(
        specialize(build.use("call", chosen([term], args, build), at), typeArguments),
        inferring(args, build),
      );
    }
    if (!NAME.test(callee?.type ?? ""))
      return callee?.type === "primitive_type" ? build.read(callee) : call(build.read(callee));

    const segments = segmentsOf(callee, build);
    const last = segments.at(-1);
    if (!last || CAST.test(last.name)) return last?.typeArguments[0];
    const [made] = last.typeArguments;
    if (made && /^make_(unique|shared)$/.test(last.name)) build.use("call", classOf(made), last.node);
    const target = build.use("call", chosen(meaningsOf(segments, build), args, build), last.node);
    return call(specialize(target, last.typeArguments), inferring(args, build));
  },
};

/** C has no templates, so no result depends on an argument. */
function inferring(args: readonly Term[], build: FactsBuilder): readonly Term[] {
  return isC(build) ? [] : args;
}

/** In the nearest place that has the name: the overload that suits, or else a class, a pointer or a macro. */
function chosen(meanings: readonly Term[], args: readonly Term[], build: FactsBuilder): Term {
  return first(...(isC(build) ? meanings : meanings.flatMap((each) => [overload(each, args), each])));
}

/** A smart pointer, an iterator or a container gives its content by an operator; a plain pointer is its content. */
function through(operator: string, value: Term, build: FactsBuilder): Term {
  return isC(build) || value === UNKNOWN ? value : first(call(member(value, operator)), value);
}

function readMember(node: SyntaxNode, build: FactsBuilder) {
  const value = build.read(node.field("argument"));
  const segments = segmentsOf(node.field("field"), build);
  const { node: at = node, name: field = "", typeArguments = [] } = segments.at(-1) ?? {};

  const isThroughPointer = node.has("->") && node.field("argument")?.type !== "this";
  const owner =
    segments.length > 1
      ? ownerOf(segments, build)
      : isThroughPointer
        ? through("operator->", value, build)
        : value;
  return { term: member(owner, field), at, typeArguments };
}

function readConstruction(node: SyntaxNode, build: FactsBuilder): Term {
  const typeNode = node.field("type");
  const type = readType(typeNode, build);
  if (!isC(build)) build.use("call", classOf(type), typeNode ?? node);
  build.readAll(node.children.filter(({ role }) => role !== "type"));
  return type;
}
