import { withPlainQuotes, type LayoutRules, type Treatment } from "../../syntax/fingerprint.js";
import { SyntaxNode } from "../../syntax/tree.js";

const unlessEmpty = (node: SyntaxNode): Treatment => (node.first ? "keep" : "skip");
const asBlock: Treatment = { type: "block" };

export const layout: LayoutRules = {
  // `f()` means the same as `f`. But `super()` passes no arguments, and `super` passes them all.
  argument_list: (node) => (node.parent?.first?.type === "super" ? "keep" : unlessEmpty(node)),
  method_parameters: unlessEmpty,
  parenthesized_statements: (node) => (node.children.length === 1 ? "unwrap" : "keep"),
  // `do … end` is `{ … }`, and `then` is optional.
  do_block: asBlock,
  block: asBlock,
  block_body: "unwrap",
  body_statement: "unwrap",
  do: (node) => (node.first ? "keep" : "skip"),
  // oxlint-disable-next-line unicorn/no-thenable -- the name of a type of node; the table is never awaited
  then: unlessEmpty,
  end: "skip",
  "{": "skip",
  "}": "skip",
  // `:key => value` is `key: value`.
  simple_symbol: ({ text }) => ({ text }),
  hash_key_symbol: ({ text }) => ({ text: `:${text}` }),
  "=>": "skip",
  ":": "skip",

  string: (node) => (node.has("interpolation") ? "keep" : plainString(node)),
  integer: ({ text }) => ({ text: text.replaceAll("_", "").toLowerCase() }),
  heredoc_beginning: (node) => ({ text: heredocText(node) }),
};

/** The kind of quote matters only if the string has a backslash that the two kinds read differently. */
function plainString(node: SyntaxNode): Treatment {
  const content = withPlainQuotes(node.children.map(({ text }) => text).join(""));
  const isRaw = /^('|%q)/.test(node.text) && content.includes("\\");
  return { text: `${isRaw ? "'" : '"'}${content}` };
}

/** Finds a heredoc's body. If a line opens several heredocs, their bodies follow it in the same order. */
export function heredocBody(beginning: SyntaxNode): SyntaxNode | undefined {
  const { tree, index } = beginning;
  const lineStart = tree.source.lastIndexOf("\n", beginning.start);
  let earlier = 0;
  for (let at = index - 1; at > 0 && (tree.starts[at] ?? 0) > lineStart; at--)
    if (tree.typeAt(at) === "heredoc_beginning") earlier++;

  for (let at = index + 1; at < tree.size; at++)
    if (tree.typeAt(at) === "heredoc_body" && earlier-- === 0) return new SyntaxNode(tree, at);
  return undefined;
}

/** `<<~` takes the margin off every line. */
function heredocText(beginning: SyntaxNode): string {
  const lines = (heredocBody(beginning)?.text ?? "").split(/\r?\n/).slice(1, -1);
  const margins = lines.filter((line) => line.trim() !== "").map((line) => line.search(/\S/));
  const margin = beginning.text.startsWith("<<~") ? margins.reduce((a, b) => Math.min(a, b), Infinity) : 0;
  return [beginning.text.includes("'") ? "'" : '"', ...lines.map((line) => line.slice(margin))].join("\n");
}
