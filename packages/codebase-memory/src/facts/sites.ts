// A site is an occurrence before it is resolved: it holds an expression where an occurrence holds a symbol.
import { NAMED, SyntaxNode, type SyntaxTree } from "../syntax/tree.js";
import { decodeRows, encodeRows } from "./integer-rows.js";
import type { ExpressionId } from "./model.js";
import { OCCURRENCE_ROLES, type OccurrenceRole } from "./occurrences.js";

export interface Site {
  role: OccurrenceRole;
  target: ExpressionId;
  /** The slot of the symbol around it. */
  enclosing: number;
  line: number;
  column: number;
}

const WIDTH = 5;

/** Sites are kept apart from a file's other facts, because resolving another file never reads them. */
export function encodeSites(sites: readonly Site[]): Uint8Array {
  const values: number[] = [];
  for (const { role, target, enclosing, line, column } of sites)
    values.push(OCCURRENCE_ROLES.indexOf(role), target, enclosing, line, column);
  return encodeRows(values, WIDTH);
}

export function decodeSites(bytes: Uint8Array): Site[] {
  const values = decodeRows(bytes, WIDTH);
  const sites: Site[] = [];
  for (let at = 0; at < values.length; at += WIDTH) {
    sites.push({
      role: OCCURRENCE_ROLES[values[at] ?? 0] ?? "read",
      target: values[at + 1] ?? 0,
      enclosing: values[at + 2] ?? 0,
      line: values[at + 3] ?? 0,
      column: values[at + 4] ?? 0,
    });
  }
  return sites;
}

const QUALIFIERS = /(?:[\p{L}\d_$]*(?:\.|::|\\))+(?=[\p{L}_$])/uy;

/** Where the last name of `a.b.C`, `a::b::C` or `a\b\C` starts. */
export function startOfName(node: SyntaxNode): number {
  const { tree, index, start } = node;
  if (tree.after(index) === index + 1) return start;
  QUALIFIERS.lastIndex = start;
  return QUALIFIERS.test(tree.source) ? QUALIFIERS.lastIndex : start;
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
