// A type is read as a value of that type. A reference is read as its target, because it has the same members.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, builtinOf, instance, tuple, union, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { declarationOf } from "./naming.js";
import { pathTerm, segmentsOf } from "./paths.js";

const pointed: Reader = (node, build) => build.read(node.field("type"));
const bound: Reader = (node, build) => build.read(node.field("trait"));
const allOf: Reader = (node, build) => union(build.readAll(node.children));
const named: Reader = (node, build) => readNamedType(node, build, "type");

export const typeReaders: Readers = {
  type_identifier: named,
  scoped_type_identifier: named,
  generic_type: named,
  generic_type_with_turbofish: named,
  primitive_type: ({ text }) => builtinOf(text),
  reference_type: pointed,
  pointer_type: pointed,
  higher_ranked_trait_bound: pointed,
  abstract_type: bound,
  dynamic_type: bound,
  bounded_type: allOf,
  trait_bounds: allOf,
  lifetime: (node, build) => build.local(node.first),

  tuple_type(node, build) {
    const items = build.readAll(node.children);
    return node.has(",") ? tuple(items) : items[0];
  },

  array_type(node, build) {
    build.read(node.field("length"));
    return builtinOf("_slice_", build.read(node.field("element")));
  },

  function_type(node, build) {
    const draft = build.declare("", "function");
    const parameters = node
      .field("parameters")
      ?.children.map((each) => (each.type === "parameter" ? each.field("type") : each));
    draft.signatures.push({
      typeParameters: [],
      parameters: parameters?.map((each) => build.read(each)) ?? [],
      returns: build.read(node.field("return_type")),
    });
    return draft;
  },
};

export function readNamedType(
  node: SyntaxNode,
  build: FactsBuilder,
  use: "type" | "supertype",
  moreArguments: readonly Term[] = [],
): Term {
  const { text } = node;
  if (text === "_") return UNKNOWN;
  // `Self`, and an associated type such as `Self::Item`, are bound to values of their types.
  if (/^Self\b/.test(text) && build.scope.find(text)) return build.name(node, "type");

  const segments = segmentsOf(node, build);
  const last = segments.at(-1);
  const type = build.use(use, pathTerm(segments, build, "type"), last?.node ?? node);
  return instance(type, [...(last?.typeArguments ?? []), ...moreArguments]);
}

/** Binds an item's type parameters, each to its bounds, wherever they are written. */
export function readGenerics(item: SyntaxNode, build: FactsBuilder): Draft[] {
  const nodes =
    item.field("type_parameters")?.children.filter(({ type }) => /^(type|const)_/.test(type)) ?? [];
  const drafts = nodes.map((node) => {
    const draft = build.declare(node.field("name")?.text ?? "", "typeParameter");
    build.scope.bind(draft.name, draft, "both");
    build.local(node.field("name"));
    return draft;
  });

  for (const [position, node] of nodes.entries()) {
    const bounds = node.field("bounds");
    build.read(node.field("type"));
    const standIn = build.read(node.field("default_type"));
    drafts[position]?.values.push(...(bounds ? build.readAll(bounds.children) : [standIn]));
  }
  for (const predicate of item.child("where_clause")?.children ?? []) {
    build.read(predicate.field("left"));
    const bounds = build.readAll(predicate.field("bounds")?.children);
    typeParameterNamed(predicate.field("left")?.text ?? "", build)?.values.push(...bounds);
  }
  return drafts;
}

export function typeParameterNamed(name: string, build: FactsBuilder): Draft | undefined {
  const draft = declarationOf(name, build);
  return draft?.role === "typeParameter" ? draft : undefined;
}
