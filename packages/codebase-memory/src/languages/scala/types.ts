// A type is read as a value of that type.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import {
  UNKNOWN,
  builtinOf,
  first,
  instance,
  tuple,
  union,
  type Draft,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { functionType } from "../labelled/functions.js";
import { declareTypeParameters } from "../nominal/declarations.js";
import { foreignType, typeKey } from "../nominal/names.js";
import { inPath, pathOf, readQualifier, typeNamed } from "./names.js";

const named: Reader = (node, build) => readNamedType(node, "type", build);
const inner: Reader = (node, build) => build.readAll(node.children)[0];

export const typeReaders: Readers = {
  type_identifier: named,
  stable_type_identifier: named,
  generic_type: named,
  lazy_parameter_type: inner,
  annotated_type: inner,
  singleton_type: inner,
  repeated_parameter_type: (node, build) => builtinOf("Seq", build.read(node.first)),
  compound_type: (node, build) => union(build.readAll(node.children)),
  infix_type(node, build) {
    const sides = [node.field("left"), node.field("right")].map((side) => build.read(side));
    return /^[&|]$/.test(node.field("operator")?.text ?? "") ? union(sides) : UNKNOWN;
  },
  tuple_type(node, build) {
    const items = build.readAll(node.children);
    return items.length === 1 ? items[0] : tuple(items);
  },
  function_type: (node, build) =>
    functionType(
      build.readAll(node.field("parameter_types")?.children),
      build.read(node.field("return_type")),
      build,
    ),
};

/** The parts of a type such as `a.B[C]`: its last name, the declaration that this leads to, and its arguments. */
export function readTypeParts(node: SyntaxNode, build: FactsBuilder) {
  const path = pathOf(node.type === "generic_type" ? node.field("type") : node);
  const [qualifier, name] = [path.slice(0, -1), path.at(-1)];
  const args = build.readAll(node.field("type_arguments")?.children);
  if (!name)
    return {
      name,
      args,
      type: node.type === "generic_type" ? (build.readInside(node.first) ?? UNKNOWN) : UNKNOWN,
    };
  if (qualifier.length === 0) return { name, args, type: typeNamed(name, build) };
  readQualifier(qualifier, "read", build);
  return {
    name,
    args,
    type: first(inPath(qualifier, name.text, build)(typeKey(name.text)), foreignType(name.text)),
  };
}

export function readNamedType(node: SyntaxNode, role: "type" | "supertype", build: FactsBuilder): Term {
  const { name, type, args } = readTypeParts(node, build);
  return name ? instance(build.use(role, type, name), args) : UNKNOWN;
}

export function readTypeParameters(node: SyntaxNode, build: FactsBuilder): Draft[] {
  // A parameter without variance has no node of its own, so its bounds are its siblings.
  const parts = (node.child("type_parameters")?.children ?? []).flatMap((each) =>
    each.type.endsWith("variant_type_parameter") ? each.children : [each],
  );
  const names = parts.filter(({ role }) => role === "name");
  return declareTypeParameters(names, build, (at) => {
    const [start = 0, end = Infinity] = [names[at]?.start, names[at + 1]?.start];
    const bounds = parts.filter((each) => each.role === "bound" && each.start > start && each.start < end);
    return bounds.flatMap((bound) => {
      const type = build.read(bound.field("type"));
      return bound.type === "upper_bound" ? [type] : [];
    });
  });
}
