import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import {
  UNKNOWN,
  call,
  classOf,
  externalType,
  first,
  member,
  overload,
  parameterOf,
  specialize,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { declaratorOf } from "./declarators.js";
import { readInitializer } from "./initializers.js";
import { firstOf, isC, meaningsOf, named, ownerOf, placeOf, segmentsOf, useQualifiers } from "./names.js";
import { readType } from "./types.js";

const NAME = /^(identifier|qualified_identifier|template_function)$/;
const CAST = /^(static|dynamic|const|reinterpret)_cast$/;
const CONDITION = /^(==|!=|<=?|>=?|&&|\|\|)$/;

const BOOLEAN = externalType("boolean");
const WIDE = externalType("wchar_t");
const STRING = externalType("string");

const name: Reader = (node, build) => {
  const segments = segmentsOf(node, build);
  useQualifiers(segments, build);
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
  assignment_expression(node, build) {
    const target = build.read(node.field("left"));
    build.read(node.field("right"), target);
    return target;
  },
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
  offsetof_expression(node, build) {
    const [type, field] = [build.read(node.field("type")), node.field("member")];
    if (field) build.use("read", member(type, field.text), field);
  },
  new_expression: readConstruction,
  compound_literal_expression: readConstruction,

  call_expression(node, build) {
    const callee = node.field("function");
    const written = node.field("arguments")?.children ?? [];
    const args = written.map((each) => (each.type === "initializer_list" ? UNKNOWN : build.read(each)));
    const { target, result } = readCallee(callee, args, build);
    // A list in braces has the type of its parameter, so it is read once the function is known.
    for (const [position, each] of written.entries())
      if (each.type === "initializer_list") build.read(each, parameterOf(target, position));
    return result;
  },
};

/** Returns the function that is called, and the result of the call. */
function readCallee(callee: SyntaxNode | undefined, args: readonly Term[], build: FactsBuilder) {
  const calling = (target: Term) => ({ target, result: call(target, inferring(args, build)) });
  if (callee?.type === "field_expression") {
    const { term, at, typeArguments } = readMember(callee, build);
    return calling(specialize(build.use("call", chosen([term], args, build), at), typeArguments));
  }
  if (!NAME.test(callee?.type ?? "")) {
    const target = build.read(callee);
    return { target, result: callee?.type === "primitive_type" ? target : call(target) };
  }

  const segments = segmentsOf(callee, build);
  const last = segments.at(-1);
  if (!last || CAST.test(last.name)) return { target: UNKNOWN, result: last?.typeArguments[0] };
  useQualifiers(segments, build);
  const [made] = last.typeArguments;
  if (made && /^make_(unique|shared)$/.test(last.name)) build.use("call", classOf(made), last.node);
  const target = build.use("call", chosen(meaningsOf(segments, build), args, build), last.node);
  return calling(specialize(target, last.typeArguments));
}

/** C has no templates, so no result depends on an argument. */
function inferring(args: readonly Term[], build: FactsBuilder): readonly Term[] {
  return isC(build) ? [] : args;
}

/** Uses the nearest scope that has the name. A matching overload is preferred to a class, a pointer or a macro. */
function chosen(meanings: readonly Term[], args: readonly Term[], build: FactsBuilder): Term {
  const isLocal = meanings[0]?.op === "name";
  return firstOf(isC(build) || isLocal ? meanings : meanings.flatMap((each) => [overload(each, args), each]));
}

/**
 * A smart pointer, an iterator or a container returns its content from an operator. A plain pointer is read as its
 * content.
 */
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
  const dimensions = declaratorOf(typeNode?.field("declarator")).sizes.length;
  for (const part of node.children) if (part.role !== "type") readInitializer(part, type, dimensions, build);
  return type;
}
