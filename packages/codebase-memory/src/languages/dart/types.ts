// A type is read as a value of that type. The grammar gives a named type no node: its prefix, its name and its
// arguments are siblings, so the reader of the name also reads the others.
import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { UNKNOWN, first, instance, member, tuple, type Draft, type Term } from "../../facts/terms.js";
import type { OccurrenceRole } from "../../facts/occurrences.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { functionType } from "../labelled/functions.js";
import { declareTypeParameters } from "../nominal/declarations.js";
import { foreignType, typeNamed } from "../nominal/names.js";
import { childrenOf } from "../outline/select.js";

export const typeReaders: Readers = {
  type_identifier: (node, build) => (isType(node) ? readNamedType(node, "type", build) : UNKNOWN),
  type_arguments: (node, build) =>
    node.previous?.type === "type_identifier" ? UNKNOWN : build.readInside(node),
  function_type(node, build) {
    const parameters = node.child("parameter_type_list")?.children.flatMap(parameterTypes) ?? [];
    return functionType(build.readAll(parameters), build.read(typeIn(node)), build);
  },
  record_type: (node, build) => tuple(node.children.map((field) => build.read(typeIn(field) ?? field))),
  typed_identifier(node, build) {
    build.local(node.child("identifier"));
    return build.read(typeIn(node));
  },
};

function parameterTypes(node: SyntaxNode): SyntaxNode[] {
  if (isType(node) || node.type === "typed_identifier") return [node];
  return node.type.includes("parameter_type") ? node.children.flatMap(parameterTypes) : [];
}

/** Whether the node stands for a whole type. An import's prefix does not. */
export function isType({ type, next }: SyntaxNode): boolean {
  if (type === "type_identifier") return next?.type !== "." || next.next?.type !== "type_identifier";
  return type === "function_type" || type === "record_type";
}

export function typeIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.children.find(isType);
}

export function typesIn(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter(isType) ?? [];
}

/** The declaration that a type's name leads to. */
export function readTypeName(name: SyntaxNode, build: FactsBuilder): Term {
  const prefix = name.previous?.type === "." ? name.previous.previous : undefined;
  if (name.text === "dynamic") return UNKNOWN;
  return prefix
    ? first(member(build.name(prefix, "both"), name.text), foreignType(name.text))
    : typeNamed(name, build);
}

export function readNamedType(name: SyntaxNode, role: OccurrenceRole, build: FactsBuilder): Term {
  return instance(build.use(role, readTypeName(name, build), name), typeArguments(name.next, build));
}

export function typeArguments(list: SyntaxNode | undefined, build: FactsBuilder): Term[] {
  return list?.type === "type_arguments" ? build.readAll(typesIn(list)) : [];
}

export function readTypeParameters(node: SyntaxNode, build: FactsBuilder): Draft[] {
  const list = childrenOf(node.child("type_parameters"), "type_parameter");
  const names = list.map((each) => each.child("type_identifier"));
  return declareTypeParameters(names, build, (at) => build.readAll(typesIn(list[at]?.child("type_bound"))));
}
