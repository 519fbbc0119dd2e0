import { BROKEN, EXTRA, NAMED, SyntaxNode, type SyntaxTree } from "../../syntax/tree.js";
import type { Matcher } from "./description.js";
import { entryFor } from "./select.js";

export function matches(matcher: Matcher | undefined, node: SyntaxNode): boolean {
  const test = entryFor(matcher, node.type);
  return test === true || (test?.(node) ?? false);
}

/**
 * Marks exactly the matching nodes as comments. This is needed because one grammar treats a here-document as a
 * comment, and another treats a comment as code. Returns them by the offset of the text that follows each.
 */
export function markComments(tree: SyntaxTree, matcher: Matcher): Map<number, SyntaxNode> {
  const comments = new Map<number, SyntaxNode>();
  for (let at = 1; at < tree.size; at++) {
    const flags = tree.flagsAt(at);
    if (flags & BROKEN) continue;
    const node = flags & NAMED && entryFor(matcher, tree.typeAt(at)) ? new SyntaxNode(tree, at) : undefined;
    if (!node || !matches(matcher, node)) {
      tree.flags[at] = flags & ~EXTRA;
      continue;
    }
    tree.flags[at] = NAMED | EXTRA;
    comments.set(skipSpace(tree.source, node.end), node);
    at = tree.after(at) - 1;
  }
  return comments;
}

/** The unbroken run of comments that ends just before a node, wherever in the tree the grammar has put them. */
export function commentsBefore(node: SyntaxNode, comments: ReadonlyMap<number, SyntaxNode>): string {
  const { source } = node.tree;
  const texts: string[] = [];
  for (let below = node, above; (above = comments.get(skipSpace(source, below.start))); below = above) {
    const trailsCode = source.slice(source.lastIndexOf("\n", above.start) + 1, above.start).trim() !== "";
    if (trailsCode || above.endLine < below.line - 1 || above.start >= below.start) break;
    // A tag would end the description, and Elixir's documentation starts with one.
    texts.push(above.text.replace(/^@\w+/, ""));
  }
  return texts.reverse().join("\n");
}

const SPACE = /\s*/y;

function skipSpace(source: string, offset: number): number {
  SPACE.lastIndex = offset;
  SPACE.test(source);
  return SPACE.lastIndex;
}
