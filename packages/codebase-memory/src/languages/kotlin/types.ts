// A type is read as a value of that type. This grammar names no fields, so parts are found by their types.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import { UNKNOWN, first, instance, member, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isQualifiedType } from "../jvm/names.js";
import { declareTypeParameters } from "../nominal/declarations.js";
import { foreignType, typeKey, typeNamed } from "../nominal/names.js";
import { qualified } from "./names.js";

const inner: Reader = (node, build) => build.read(node.children.at(-1));

export const typeReaders: Readers = {
  user_type: (node, build) =>
    instance(build.use("type", readTypeName(node, build), node), typeArguments(node, build)),
  nullable_type: (node, build) => build.read(typeIn(node)),
  not_nullable_type: (node, build) => build.read(typeIn(node)),
  parenthesized_type: inner,
  type_projection: inner,

  function_type(node, build) {
    const draft = build.declare("", "function");
    const receiver = node.first?.type === "type_identifier" ? node.first : undefined;
    if (receiver) {
      const [outermost, ...nested] = receiver.text.split(".");
      const type = nested.reduce(
        (outer, name) => member(outer, typeKey(name)),
        typeNamed(receiver, build, outermost),
      );
      draft.add(build.declare(PROTOCOL.receiver, "variable", instance(type)));
    }

    const parameters = (node.child("function_type_parameters")?.children ?? []).map((each) =>
      build.read(each.type === "parameter" ? typeIn(each) : each),
    );
    draft.signatures.push({ typeParameters: [], parameters, returns: build.read(node.children.at(-1)) });
    return draft;
  },
};

export function isType({ type }: SyntaxNode): boolean {
  return type.endsWith("_type");
}

/** The first type that is written directly in a node. */
export function typeIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.children.find(isType);
}

/** The declaration that a type's name leads to, without its arguments. */
export function readTypeName(node: SyntaxNode, build: FactsBuilder): Term {
  const [outermost, ...nested] = node.children.filter(({ type }) => type === "type_identifier");
  const last = nested.at(-1);
  if (!outermost) return UNKNOWN;
  if (!last) return typeNamed(outermost, build);

  const written = [outermost, ...nested].map(({ text }) => text).join(".");
  const found = isQualifiedType(written)
    ? qualified(written, node, build)
    : nested.reduce(
        (outer, { text }, at) => member(build.use("type", outer, nested[at - 1] ?? outermost), typeKey(text)),
        typeNamed(outermost, build),
      );
  return first(found, foreignType(last.text));
}

export function typeArguments(node: SyntaxNode | undefined, build: FactsBuilder): Term[] {
  return build.readAll(node?.child("type_arguments")?.children);
}

export function readTypeParameters(node: SyntaxNode, build: FactsBuilder): Draft[] {
  const list = node.child("type_parameters")?.children ?? [];
  const names = list.map((each) => each.child("type_identifier"));
  return declareTypeParameters(names, build, (at) => build.readAll(list[at]?.children.filter(isType)));
}
