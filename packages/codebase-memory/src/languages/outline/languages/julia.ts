import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Name, Outline, Rule } from "../description.js";
import { select } from "../select.js";

const AROUND_NAME =
  /^(signature|type_head|assignment|(where|typed|call|binary|parametrized_type)_expression)$/;

/** Finds the leftmost part of a head such as `f(x)::T where T` or `Name{T} <: Base`. */
function nameIn(head: SyntaxNode | undefined): Pick<Definition, "name" | "owner"> {
  if (head && AROUND_NAME.test(head.type)) return nameIn(head.first);
  if (head?.type === "field_expression")
    return { name: bareOperator(head.children.at(-1)), owner: head.first?.text };
  return { name: bareOperator(head) };
}

/** `Base.:(==)` defines `==`. */
function bareOperator(node: SyntaxNode | undefined): Name | undefined {
  return node && { node, text: node.text.replace(/^:?\((.*)\)$|^:(.+)/s, "$1$2") };
}

const headed =
  (kind: Definition["kind"]): Rule =>
  (node) => ({
    kind,
    ...nameIn(node.first),
    body: select(node, "block|end"),
  });

function isCall(head: SyntaxNode | undefined): boolean {
  const isWrapped = head?.type === "where_expression" || head?.type === "typed_expression";
  return isWrapped ? isCall(head.first) : head?.type === "call_expression";
}

function readAssignment(node: SyntaxNode): Definition | undefined {
  const [head, operator] = node.children;
  if (!isCall(head)) return undefined;
  // A macro can precede the definition, as in `@inline f(x) = …`.
  const macro = node.parent?.type === "macro_argument_list" ? node.parent.parent : undefined;
  return { kind: "function", ...nameIn(head), body: operator, extent: [macro ?? node] };
}

/** A documentation string is a statement of its own, just above the definition. */
function isDocstring(node: SyntaxNode): boolean {
  const isStatement = /^(block|source_file)$/.test(node.parent?.type ?? "");
  return isStatement && node.next?.line === node.endLine + 1;
}

export const outline: Outline = {
  definitions: {
    module_definition: headed("namespace"),
    struct_definition: headed("struct"),
    abstract_definition: headed("interface"),
    primitive_definition: headed("type"),
    function_definition: headed("function"),
    macro_definition: headed("macro"),
    assignment: readAssignment,
    const_statement: (node) => ({
      kind: "constant",
      ...nameIn(node.first),
      body: select(node, "assignment/operator"),
    }),
  },
  calls: {
    call_expression: (call) =>
      call.first?.type === "field_expression" ? call.first.children.at(-1) : call.first,
    broadcast_call_expression: "identifier",
    macro_identifier: "identifier",
  },
  strings: ["string_literal", "prefixed_string_literal", "command_literal", "character_literal"],
  comments: { line_comment: true, block_comment: true, string_literal: isDocstring },
  blocks: ["let_statement", "do_clause", "quote_statement"],
};
