// A type is read as a value of that type.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, builtinOf, first, instance, member, tuple, union } from "../../facts/terms.js";
import type { Draft, Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { functionType } from "../labelled/functions.js";
import { declareTypeParameters } from "../nominal/declarations.js";
import { foreignType, local, typeKey, typeNamed } from "../nominal/names.js";
import { childrenOf } from "../outline/select.js";

const inner: Reader = (node, build) => build.read(typeIn(node));

export const typeReaders: Readers = {
  user_type(node, build) {
    if (node.text === "AnyObject") return foreignType("Any");
    const type = readTypeName(node, build);
    const args = typeArguments(node, build);
    if (node.first?.text !== "Self" || node.has(".")) build.use("type", type, lastName(node));
    return /^(Optional|Binding)</.test(node.text) ? (args[0] ?? UNKNOWN) : instance(type, args);
  },
  optional_type: inner,
  opaque_type: inner,
  existential_type: inner,
  metatype: inner,
  type_annotation: inner,
  tuple_type_item(node, build) {
    build.local(node.child("simple_identifier"));
    return build.read(typeIn(node));
  },
  array_type: (node, build) => builtinOf("Array", build.read(typeIn(node))),
  dictionary_type: (node, build) => builtinOf("Dictionary", ...build.readAll(node.children)),
  protocol_composition_type: (node, build) => union(build.readAll(node.children)),
  tuple_type(node, build) {
    const items = build.readAll(node.children);
    return items.length === 1 ? items[0] : tuple(items);
  },
  function_type(node, build) {
    const list = node.field("params");
    const parameters = build.readAll(list?.type === "tuple_type" ? list.children : list && [list]);
    return functionType(parameters, build.read(node.children.at(-1)), build);
  },
};

export function isType({ type }: SyntaxNode): boolean {
  return type.endsWith("_type") || type === "metatype";
}

export function typeIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.children.find(isType);
}

export function lastName(type: SyntaxNode): SyntaxNode {
  return childrenOf(type, "type_identifier").findLast(({ text }) => text !== "Type") ?? type;
}

/** The declaration that a type's name leads to, without its arguments. `T.Type` is read as `T`. */
export function readTypeName(node: SyntaxNode, build: FactsBuilder): Term {
  const [outermost, ...nested] = childrenOf(node, "type_identifier").filter(({ text }) => text !== "Type");
  if (!outermost) return UNKNOWN;
  return nested.reduce(
    (outer, name, at) => {
      const before = nested[at - 1] ?? outermost;
      if (before.text !== "Self") build.use("type", outer, before);
      return first(
        member(outer, name.text),
        at === 0 ? inModule(outermost, name, build) : UNKNOWN,
        foreignType(name.text),
      );
    },
    typeNamed(outermost, build),
  );
}

/** What `Module.name` means, if the file imports a module of that name. */
export function inModule(module: SyntaxNode, name: SyntaxNode, build: FactsBuilder, key = name.text): Term {
  return build.imports.has(module.text) ? member(build.import(module.text, module), key) : UNKNOWN;
}

export function typeArguments(node: SyntaxNode | undefined, build: FactsBuilder): Term[] {
  return (
    childrenOf(node, "type_arguments")
      .map((list) => build.readAll(list.children))
      .at(-1) ?? []
  );
}

/** Reads a declaration's type parameters, with the bounds that its `where` clause adds. */
export function readTypeParameters(node: SyntaxNode, build: FactsBuilder): Draft[] {
  const list = childrenOf(node.child("type_parameters"), "type_parameter");
  const names = list.map((each) => each.child("type_identifier"));
  const drafts = declareTypeParameters(names, build, (at) =>
    build.readAll(list[at]?.children.filter(isType)),
  );
  for (const [name, bound] of readConstraints(node, build)) {
    const parameter = local(typeKey(name), build);
    if (parameter?.op === "declared" && drafts.includes(parameter)) parameter.values.push(bound);
  }
  return drafts;
}

/** Each name that a `where` clause constrains, with its bound. */
export function readConstraints(node: SyntaxNode, build: FactsBuilder): [name: string, bound: Term][] {
  return childrenOf(node.child("type_constraints"), "type_constraint").map(({ first: constraint }) => [
    constraint?.first?.text ?? "",
    build.read(constraint?.children.findLast(isType)),
  ]);
}
