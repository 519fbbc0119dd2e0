// A symbol's documentation counts only in ranked searches. Making its search terms takes a tenth of a build, so the
// index keeps where the text stands, and the first question that ranks reads it from there.
import { shortHash } from "../syntax/hasher.js";
import type { SyntaxNode } from "../syntax/tree.js";

/** Only this much of it counts, and the rest of the line that it ends in. */
export const DOCUMENTATION_LENGTH = 400;

/** Documentation that a reader has put together is sought this far from its symbol. */
const SEARCH_REACH = 2_000;

/** The unbroken run of comments that ends on the line before a node. */
export function commentAbove(node: SyntaxNode): string {
  return commentsAbove(node)
    .map(({ text }) => text)
    .join("\n");
}

function commentsAbove(node: SyntaxNode): SyntaxNode[] {
  const comments: SyntaxNode[] = [];
  let below = node;
  for (let above = node.previous; above?.isComment && above.endLine >= below.line - 1;) {
    const before = above.previous;
    const trailsCode =
      before !== undefined && !before.isComment && before.type !== "\n" && before.endLine === above.line;
    if (trailsCode) break;
    comments.push(above);
    [below, above] = [above, before];
  }
  return comments.reverse();
}

/** Cuts between lines, so that redaction sees each secret whole. */
export function openingOf(documentation: string): string {
  const lineEnd = documentation.indexOf("\n", DOCUMENTATION_LENGTH);
  return lineEnd < 0 ? documentation : documentation.slice(0, lineEnd);
}

/**
 * Where the opening of a symbol's documentation stands in its tree's text: a hash of it, and then the start and length of
 * each part. It is empty if there is none, and `undefined` if `given` does not stand there in one piece.
 */
export function locateDocumentation(symbol: SyntaxNode, given: string | undefined): string | undefined {
  const { source } = symbol.tree;
  if (given !== undefined) {
    if (given === "") return "";
    const opening = openingOf(given);
    const from = Math.max(0, symbol.start - given.length - SEARCH_REACH);
    const at = source.slice(from, symbol.start + opening.length + SEARCH_REACH).indexOf(opening);
    return at < 0 ? undefined : `${shortHash(opening)} ${from + at} ${opening.length}`;
  }

  const comments = commentsAbove(symbol);
  if (comments.length === 0) return "";
  const spans: { start: number; end: number }[] = [];
  let length = 0;
  for (const { start, end } of comments) {
    const last = spans.at(-1);
    if (last?.end === start - 1 && source[start - 1] === "\n") last.end = end;
    else spans.push({ start, end });
    length += end - start + 1;
    if (length > DOCUMENTATION_LENGTH) break;
  }
  const opening = openingOf(spans.map(({ start, end }) => source.slice(start, end)).join("\n"));
  return `${shortHash(opening)} ${spans.map(({ start, end }) => `${start} ${end - start}`).join(" ")}`;
}

/** The documentation that `locateDocumentation` found in this text. */
export function documentationAt(place: string, text: string): string {
  const numbers = place.split(" ").map(Number);
  const parts: string[] = [];
  for (let at = 1; at < numbers.length; at += 2) {
    const [start = 0, length = 0] = numbers.slice(at, at + 2);
    parts.push(text.slice(start, start + length));
  }
  return parts.join("\n");
}
