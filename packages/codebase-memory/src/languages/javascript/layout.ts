import { withPlainQuotes, type LayoutRules, type Treatment } from "../../syntax/fingerprint.js";
import type { SyntaxNode } from "../../syntax/tree.js";

const FOR_CLAUSES = new Set(["initializer", "condition"]);
const CHAIN_LINKS = new Set(["member_expression", "subscript_expression", "call_expression"]);

export const layout: LayoutRules = {
  parenthesized_expression: (node) => (endsOptionalChain(node) ? "keep" : "unwrap"),
  parenthesized_type: "unwrap",
  // `x => …` is `(x) => …`.
  formal_parameters: "unwrap",
  required_parameter: "unwrap",
  // `new Map` is `new Map()`.
  arguments: (node) => (node.first === undefined && node.parent?.type === "new_expression" ? "skip" : "keep"),
  // A leading `|` can make a union that has only one part.
  union_type: unwrapSingle,
  intersection_type: unwrapSingle,
  "|": skipLeading,
  "&": skipLeading,

  // An empty statement counts only in a `for`, where it shows which clause is empty.
  empty_statement: (node) => (FOR_CLAUSES.has(node.role) ? "keep" : "skip"),
  // A comma that follows no element leaves a hole in an array.
  ",": (node) => ([",", "["].includes(previousToken(node)?.type ?? "") ? "keep" : "skip"),

  string(node) {
    const content = withPlainQuotes(node.text.slice(1, -1));
    return { text: isKey(node) ? `.${content}` : `"${content}` };
  },
  property_identifier: (node) => (isKey(node) ? { text: `.${node.text}` } : "keep"),
  number: (node) => ({ text: `${isKey(node) ? "." : ""}${plainNumber(node.text)}` }),
  template_literal_type: (node) => ({ text: node.text }),

  jsx_text: readJsxText,
  jsx_expression(node) {
    if (!isSpace(node)) return node.first === undefined ? "skip" : "keep";
    return isWords(node.previous) || isWords(node.next) ? "skip" : { text: "> " };
  },
};

function unwrapSingle(node: SyntaxNode): Treatment {
  return node.children.length === 1 ? "unwrap" : "keep";
}

function skipLeading(node: SyntaxNode): Treatment {
  return previousToken(node) === undefined ? "skip" : "keep";
}

function previousToken(node: SyntaxNode): SyntaxNode | undefined {
  const before = node.previous;
  return before?.isComment ? previousToken(before) : before;
}

/** `(a?.b).c` throws where `a?.b.c` does not. */
function endsOptionalChain(node: SyntaxNode): boolean {
  if (node.role !== "object" && node.role !== "function") return false;
  for (let link = node.first; link && CHAIN_LINKS.has(link.type); link = link.first) {
    if (link.has("optional_chain") || link.has("?.")) return true;
  }
  return false;
}

/** Formatters add and remove the quotes around a property's name. */
function isKey(node: SyntaxNode): boolean {
  return node.role === "key" || node.role === "name";
}

function plainNumber(text: string): string {
  const digits = text.toLowerCase().replaceAll("_", "");
  return digits.endsWith("n") || /^0\d/.test(digits) ? digits : String(Number(digits));
}

/** JSX drops a line break and the white space around it at either end of a text, and elsewhere makes it a space. */
function readJsxText(node: SyntaxNode): Treatment {
  const text = node.text.replace(/\s+/g, (space: string, at: number, whole: string) => {
    if (!space.includes("\n")) return space;
    return at === 0 || at + space.length === whole.length ? "" : " ";
  });
  if (text === "") return "skip";
  return { text: `>${isSpace(node.previous) ? " " : ""}${text}${isSpace(node.next) ? " " : ""}` };
}

/** Whether a node is `{" "}`, which a formatter writes for a space at the end of a line. */
function isSpace(node: SyntaxNode | undefined): boolean {
  return node?.type === "jsx_expression" && /^\{(" "|' ')\}$/.test(node.text);
}

function isWords(node: SyntaxNode | undefined): boolean {
  return node?.type === "jsx_text" && node.text.trim() !== "";
}
