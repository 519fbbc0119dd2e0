import { withPlainQuotes, type LayoutRules, type Treatment } from "../../syntax/fingerprint.js";
import type { SyntaxNode } from "../../syntax/tree.js";

const lowerCase = ({ text }: SyntaxNode): Treatment => ({ text: text.toLowerCase() });
const unlessIn = (type: string) => (node: SyntaxNode) => (node.parent?.type === type ? "skip" : "keep");

const LITERAL_PARTS = new Set(["string_content", "escape_sequence"]);

export const layout: LayoutRules = {
  parenthesized_expression: "unwrap",
  // `array(…)` and `list(…)` both mean the same as `[…]`.
  array: unlessIn("array_creation_expression"),
  list: "skip",
  "[": "skip",
  "]": "skip",
  // `new A()` is `new A`.
  arguments: (node) => (node.role === "" && !node.first ? "skip" : "keep"),
  // Separators show which clause of a `for` is empty, and which part of a list is skipped.
  ";": (node) => (node.parent?.type === "for_statement" ? "keep" : "skip"),
  ",": (node) => (node.parent?.type === "list_literal" && !node.previous?.first ? "keep" : "skip"),
  boolean: lowerCase,
  null: lowerCase,
  cast_type: lowerCase,

  string: plainString,
  encapsed_string: (node) =>
    node.children.every(({ type }) => LITERAL_PARTS.has(type)) ? plainString(node) : "keep",
  heredoc: withoutMargin,
  nowdoc: withoutMargin,
  // The HTML around the code is printed, so it is part of the meaning.
  text_interpolation: "keep",
  text: ({ text }) => ({ text: text.replace(/\s+/g, " ").trim() }),
};

/** The kind of quote matters only if the string has a backslash that the two kinds read differently. */
function plainString({ text }: SyntaxNode): Treatment {
  const content = withPlainQuotes(text.slice(1, -1));
  return { text: `${content.includes("\\") ? text.charAt(0) : '"'}${content}` };
}

/** The closing marker's indentation is taken off every line. */
function withoutMargin({ text, type }: SyntaxNode): Treatment {
  const lines = text.split(/\r?\n/).slice(1);
  const margin = Math.max(0, lines.pop()?.search(/\S/) ?? 0);
  return { text: [type, ...lines.map((line) => line.slice(margin))].join("\n") };
}
