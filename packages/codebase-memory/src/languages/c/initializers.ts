// Lists in braces, whose designators write the fields of the type that the list initialises.
import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { UNKNOWN, elementOf, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isC } from "./names.js";

export const initializerReaders: Readers = {
  initializer_list: (node, build, expected) => readInitializer(node, expected, 0, build),
};

/** Reads the initial value of something that has the type `type`, or is an array of it with `dimensions` dimensions. */
export function readInitializer(
  node: SyntaxNode | undefined,
  type: Term,
  dimensions: number,
  build: FactsBuilder,
): Term {
  if (node?.type !== "initializer_list") return build.read(node, type);
  for (const part of node.children) {
    if (part.type === "initializer_pair") readDesignated(part, type, dimensions, build);
    else if (dimensions > 0) readInitializer(part, type, dimensions - 1, build);
    // An inner list is for an element of a container, or for a field that only its position gives.
    else build.read(part, part.type !== "initializer_list" || isC(build) ? UNKNOWN : elementOf(type));
  }
  return UNKNOWN;
}

/** Reads `.a.b[2].c = value`, and GNU's older `a: value`. */
function readDesignated(pair: SyntaxNode, type: Term, dimensions: number, build: FactsBuilder): void {
  let target = type;
  let remaining = dimensions;
  for (const designator of pair.fields("designator")) {
    const name = designator.type === "field_designator" ? designator.first : designator;
    if (name?.type === "field_identifier") target = build.use("write", member(target, name.text), name);
    else build.readInside(designator);
    remaining--;
  }
  readInitializer(pair.field("value"), target, remaining, build);
}
