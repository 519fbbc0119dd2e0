// What the syntax around a name says about its site, in any grammar.
import { NAMED, SyntaxNode, type SyntaxTree } from "../syntax/tree.js";

const QUALIFIERS = /(?:[\p{L}\d_$]*(?:\.|::|\\))+(?=[\p{L}_$])/uy;

/** Where the last name of `a.b.C`, `a::b::C` or `a\b\C` starts. */
export function startOfName(node: SyntaxNode): number {
  const { tree, index, start, end } = node;
  if (tree.after(index) === index + 1) return start;
  // Only the node's own text is searched, because a dot and another name may follow it.
  QUALIFIERS.lastIndex = 0;
  return QUALIFIERS.test(tree.source.slice(start, end)) ? start + QUALIFIERS.lastIndex : start;
}

/**
 * Where each target of an assignment ends. The name that ends there is written: `c` in `a.b.c = 1`, and none in
 * `a[i] = 1`. `isAssignment` is indexed by the grammar's type numbers.
 */
export function assignedEnds(tree: SyntaxTree, isAssignment: readonly boolean[]): Set<number> {
  const ends = new Set<number>();
  for (let at = 0; at < tree.size; at++) {
    if (!isAssignment[tree.types[at] ?? 0] || tree.flagsAt(at) !== NAMED) continue;
    const left = new SyntaxNode(tree, at).first;
    // Some grammars give `x++` and `-x` the same type of node.
    if (!left || !/(=|\+\+|--)$/.test((left.next ?? left.previous)?.type ?? "")) continue;
    for (const target of /_list$|^tuple/.test(left.type) ? left.children : [left]) {
      // `*p = 1` reads the pointer.
      if (tree.source[target.start] !== "*") ends.add(target.end);
    }
  }
  return ends;
}
