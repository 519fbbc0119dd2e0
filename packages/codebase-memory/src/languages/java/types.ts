// A type is read as a value of that type.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import {
  UNKNOWN,
  builtinOf,
  first,
  instance,
  member,
  union,
  type Draft,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isQualifiedType } from "../jvm/names.js";
import { declareTypeParameters } from "../nominal/declarations.js";
import { foreignType, typeKey, typeNamed } from "../nominal/names.js";
import { qualified } from "./names.js";

const named: Reader = (node, build) =>
  node.text === "var"
    ? UNKNOWN
    : instance(build.use("type", readTypeName(node, build), node), typeArguments(node, build));

const primitive: Reader = (node) => foreignType(node.text);

export const typeReaders: Readers = {
  type_identifier: named,
  scoped_type_identifier: named,
  generic_type: named,
  integral_type: primitive,
  floating_point_type: primitive,
  boolean_type: primitive,
  array_type: (node, build) => arrayOf(build.read(node.field("element")), node.field("dimensions")),
  annotated_type: (node, build) => build.readAll(node.children).at(-1),
  wildcard: (node, build) => build.readAll(node.children).at(-1),
  catch_type: (node, build) => union(build.readAll(node.children)),
};

/** The declaration that a type's name leads to, without its arguments. */
export function readTypeName(node: SyntaxNode, build: FactsBuilder): Term {
  const [outer, last] = [node.first, node.children.at(-1)];
  if (!outer || !last) return typeNamed(node, build);
  if (node.type === "annotated_type") return readTypeName(last, build);
  if (node.type === "generic_type") return readTypeName(outer, build);

  const found = isQualifiedType(node.text)
    ? qualified(node.text, node, build)
    : member(readTypeName(outer, build), typeKey(last.text));
  return first(found, foreignType(last.text));
}

export function typeArguments(type: SyntaxNode, build: FactsBuilder): Term[] {
  return build.readAll(type.child("type_arguments")?.children);
}

export function arrayOf(element: Term, dimensions: SyntaxNode | undefined): Term {
  const brackets = dimensions?.text.match(/\[/g) ?? [];
  return [...brackets].reduce((inner) => builtinOf("Array", inner), element);
}

export function readTypeParameters(node: SyntaxNode, build: FactsBuilder): Draft[] {
  const list = node.field("type_parameters")?.children ?? [];
  const names = list.map((each) => each.child("type_identifier"));
  return declareTypeParameters(names, build, (at) => build.readAll(list[at]?.child("type_bound")?.children));
}
