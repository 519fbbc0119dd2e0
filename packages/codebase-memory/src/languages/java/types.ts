// Reading a type gives a value of that type.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import type { OccurrenceRole } from "../../facts/occurrences.js";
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
import { isQualifiedType, withoutSpaces } from "../jvm/names.js";
import { declareTypeParameters } from "../nominal/declarations.js";
import { foreignType, typeKey, typeNamed } from "../nominal/names.js";
import { qualified } from "./names.js";

/** Lombok's `val` is a `var` that is final. */
const isInferred = ({ text }: SyntaxNode) => text === "var" || text === "val";

const named: Reader = (node, build) =>
  isInferred(node) ? UNKNOWN : instance(useType("type", node, build), typeArguments(node, build));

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

/** Records a use of a type at the last part of its name. */
export function useType(role: OccurrenceRole, node: SyntaxNode, build: FactsBuilder): Term {
  return build.use(role, readTypeName(node, build), lastNameOf(node));
}

export function lastNameOf(type: SyntaxNode): SyntaxNode {
  const inner = type.type === "generic_type" ? type.first : type.children.at(-1);
  return inner ? lastNameOf(inner) : type;
}

/** Returns the declaration that a type's name refers to, and ignores the type arguments. */
export function readTypeName(node: SyntaxNode, build: FactsBuilder): Term {
  const [outer, last] = [node.first, node.children.at(-1)];
  if (!outer || !last) return typeNamed(node, build);
  if (node.type === "annotated_type") {
    build.readAll(node.children.slice(0, -1));
    return readTypeName(last, build);
  }
  if (node.type === "generic_type") return readTypeName(outer, build);

  if (isQualifiedType(node.text)) {
    readQualifiers(outer, "type", build);
    return first(qualified(node.text, node, build), foreignType(last.text));
  }
  const owner = useType("type", outer, build);
  typeArguments(outer, build);
  build.readAll(node.children.slice(1, -1));
  return first(member(owner, typeKey(last.text)), foreignType(last.text));
}

/** Records each part of `a.b.Outer`, where a longer name starts with it. The parts of a package mean no symbol. */
export function readQualifiers(
  name: SyntaxNode | undefined,
  role: OccurrenceRole,
  build: FactsBuilder,
): void {
  for (let part = name; part; part = part.first) {
    const last = part.children.at(-1) ?? part;
    if (!/^[$\p{Lu}]/u.test(last.text)) build.local(last);
    else build.use(role, qualified(withoutSpaces(part), part, build), last);
  }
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
  for (const each of list) build.readAll(each.children.filter(({ type }) => type.endsWith("annotation")));
  return declareTypeParameters(names, build, (at) => build.readAll(list[at]?.child("type_bound")?.children));
}
