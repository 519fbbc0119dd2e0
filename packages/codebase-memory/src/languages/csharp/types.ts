// The grammar uses the same nodes for types and expressions, so the caller must know that a node is a type.
import type { FactsBuilder } from "../../facts/builder.js";
import {
  UNKNOWN,
  builtinOf,
  first,
  instance,
  member,
  shared,
  tuple,
  type Draft,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { declareTypeParameters } from "../nominal/declarations.js";
import { foreignType, typeKey, typeNamed } from "../nominal/names.js";

/** `Task` and `Task<T>` are different types, so the number of type parameters is part of a name. */
export function genericKey(name: string, count: number): string {
  return count === 0 ? name : `${name}<${count}>`;
}

export function keyOf(name: SyntaxNode): string {
  return genericKey((name.first ?? name).text, name.child("type_argument_list")?.children.length ?? 0);
}

export const arrayOf = (element: Term) => builtinOf(genericKey("Array", 1), element);

/** A value of the type that `node` spells. */
export function readWrittenType(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  switch (node?.type) {
    case "identifier":
    case "generic_name":
    case "qualified_name":
      return instance(build.use("type", readTypeName(node, build), node), typeArguments(node, build));
    case "predefined_type":
      return foreignType(node.text);
    case "array_type":
      return arrayOf(readWrittenType(node.field("type"), build));
    case "nullable_type":
    case "ref_type":
    case "scoped_type":
      return readWrittenType(node.field("type"), build);
    case "tuple_type":
      return tuple(node.children.map((each) => readWrittenType(each.field("type"), build)));
    default:
      return UNKNOWN;
  }
}

/** The declaration that a type's name leads to, without its arguments. */
export function readTypeName(node: SyntaxNode, build: FactsBuilder): Term {
  const [qualifier, name] = [node.field("qualifier"), node.field("name")];
  if (!name) return typeNamed(node, build, keyOf(node));
  const outer = qualifier && build.use("type", readTypeName(qualifier, build), qualifier);
  const nested = outer ? member(outer, typeKey(keyOf(name))) : UNKNOWN;
  return first(nested, inNamespace(qualifier, name, build), foreignType(keyOf(name)));
}

/** Looks `name` up in the namespace that `qualifier` spells, if there is such a namespace. */
export function inNamespace(qualifier: SyntaxNode | undefined, name: SyntaxNode, build: FactsBuilder): Term {
  const namespace = qualifier?.text.replace("global::", "") ?? "global";
  if (!qualifier || namespace.length > 200 || !/^[\w.]+$/.test(namespace)) return UNKNOWN;
  const sources = [build.import(namespace, qualifier, { isTentative: true }), sharedPartsOf(namespace)];
  return first(...sources.map((source) => member(source, keyOf(name))));
}

/** A file that declares types in several namespaces shares each namespace after its first under this key. */
export const sharedPartKey = (namespace: string) => `namespace:${namespace}`;

export const sharedPartsOf = (namespace: string) => shared([sharedPartKey(namespace)]);

export function typeArguments(node: SyntaxNode, build: FactsBuilder): Term[] {
  const list = (node.field("name") ?? node).child("type_argument_list");
  return list?.children.map((each) => readWrittenType(each, build)) ?? [];
}

export function readTypeParameters(node: SyntaxNode, build: FactsBuilder): Draft[] {
  const names = node.child("type_parameter_list")?.children.map((each) => each.field("name")) ?? [];
  const clauses = node.children.filter(({ type }) => type === "type_parameter_constraints_clause");
  return declareTypeParameters(names, build, (position) =>
    (clauses.find((clause) => clause.first?.text === names[position]?.text)?.children ?? [])
      .flatMap((constraint) => constraint.fields("type"))
      .map((type) => readWrittenType(type, build)),
  );
}
