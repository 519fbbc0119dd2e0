import { withPlainQuotes, type LayoutRules, type Treatment } from "../../syntax/fingerprint.js";
import type { SyntaxNode } from "../../syntax/tree.js";

/** In these places, only a comma distinguishes a tuple with one element from that element. */
const COMMA_MAKES_TUPLE = new Set([
  "subscript",
  "expression_statement",
  "type_parameter",
  "case_clause",
  "match_statement",
]);

const asTuple: Treatment = { type: "tuple" };
const lowerCase = (node: SyntaxNode): Treatment => ({ text: plainNumber(node.text) });

export const layout: LayoutRules = {
  parenthesized_expression: "unwrap",
  line_continuation: "skip",
  // A tuple is the same with or without its parentheses.
  expression_list: (node) => (node.parent?.type === "delete_statement" ? "unwrap" : asTuple),
  tuple: (node) => (node.parent?.type === "delete_statement" ? "unwrap" : "keep"),
  pattern_list: asTuple,
  tuple_pattern: (node) => (node.children.length === 1 && !node.has(",") ? "unwrap" : asTuple),
  ",": ({ parent }) => (parent && COMMA_MAKES_TUPLE.has(parent.type) && hasOneItem(parent) ? "keep" : "skip"),
  // `class A():` is `class A:`.
  argument_list: (node) => (node.role === "superclasses" && !node.first ? "skip" : "keep"),

  // The grammar reads an annotation as a type. In parentheses it reads it as an expression, which is grouped
  // differently.
  type: "unwrap",
  generic_type: { type: "subscript" },
  type_parameter: "unwrap",
  member_type: { type: "attribute" },
  union_type: "unwrap",
  binary_operator: (node) => (node.has("|") && isInAnnotation(node) ? "unwrap" : "keep"),

  // A docstring is a comment.
  expression_statement: (node) => (isDocstring(node) ? "skip" : "keep"),
  string_start: (node) => ({ text: node.text.toLowerCase().replace(/["'u]/g, "").split("").sort().join("") }),
  string_end: "skip",
  string_content: (node) => ({ text: isRaw(node) ? node.text : withPlainQuotes(node.text) }),
  // `f"{x = }"` prints its own spaces.
  interpolation: (node) => (node.has("=") ? { text: node.text } : "keep"),
  format_specifier: (node) => ({ text: node.text }),
  integer: lowerCase,
  float: lowerCase,
};

export function docstringOf(body: SyntaxNode | undefined): SyntaxNode | undefined {
  const statement = body?.first;
  const isLoneString = statement?.type === "expression_statement" && statement.first?.type === "string";
  return isLoneString && statement.children.length === 1 ? statement.first : undefined;
}

function isDocstring(statement: SyntaxNode): boolean {
  if (statement.first?.type !== "string" || statement.first.has("interpolation")) return false;
  return docstringOf(statement.parent)?.index === statement.first.index;
}

function isInAnnotation({ parent }: SyntaxNode): boolean {
  return parent !== undefined && (parent.type === "type" || isInAnnotation(parent));
}

function hasOneItem(parent: SyntaxNode): boolean {
  const items = parent.children.filter(
    ({ role }) => !["value", "body", "consequence", "guard"].includes(role),
  );
  return items.length === 1;
}

function isRaw(content: SyntaxNode): boolean {
  return /r/i.test(content.parent?.first?.text ?? "");
}

/** `1.`, `1.0` and `1.0E0` differ only in spelling, but `1` has another type. */
function plainNumber(text: string): string {
  const digits = text.toLowerCase().replaceAll("_", "");
  const isFloat = !digits.startsWith("0x") && /[.e]/.test(digits);
  return isFloat ? `${Number.parseFloat(digits)}.${digits.endsWith("j") ? "j" : ""}` : digits;
}
