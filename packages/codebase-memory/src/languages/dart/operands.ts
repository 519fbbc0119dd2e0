// The grammar gives `a.b(c)` no node: `a`, `.b` and `(c)` are siblings. The reader of `a` also reads what follows it.
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";

export const SUFFIXES = words(
  "selector unconditional_assignable_selector conditional_assignable_selector cascade_section",
);

/** The expressions and other parts directly in a node, each without its suffixes. */
export function operandsIn(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter(({ type }) => !SUFFIXES.has(type)) ?? [];
}

/** The expression that follows a mark such as `=`. */
export function valueAfter(node: SyntaxNode, mark: string): SyntaxNode | undefined {
  const end = node.child(mark)?.end ?? Infinity;
  return node.children.find(({ start }) => start >= end);
}

export function suffixesAfter(node: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (let { next } = node; next && (next.isComment || SUFFIXES.has(next.type)); next = next.next)
    if (!next.isComment) found.push(next);
  return found;
}
