import type { FactsBuilder } from "../../facts/builder.js";
import { UNKNOWN, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";

/** Returns what `a` or `a.b.c` refers to, without recording a second use of it. */
export function dottedName(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  if (node?.type === "identifier") return build.name(node);
  if (node?.type !== "attribute") return UNKNOWN;
  return member(dottedName(node.field("object"), build), node.field("attribute")?.text ?? "");
}
