import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Outline, Rule } from "../description.js";
import { qualified, select } from "../select.js";

const ENDS_PACKAGE = /^(\}|eof_marker|data_section|(package|class)_statement)$/;

/** A package without a block continues until the next package. */
function readPackage(node: SyntaxNode): Definition {
  const extent = [node];
  const block = node.child("block");
  for (let next = node.next; !block && next && !ENDS_PACKAGE.test(next.type); next = next.next) {
    if (!next.isComment) extent.push(next);
  }
  const kind = node.type === "class_statement" ? "class" : "namespace";
  return { kind, ...qualified(node.field("name")), body: block, extent };
}

const readSubroutine: Rule = (node) => ({
  kind: "function",
  ...qualified(node.field("name")),
  body: node.field("body"),
  documentation: node.previous?.type === "pod" ? node.previous : undefined,
});

/** Reads `use constant A => 1` or `use constant { A => 1, B => 2 }`. */
function readConstants(node: SyntaxNode): Definition[] | undefined {
  if (node.field("module")?.text !== "constant") return undefined;
  const keysOf = (list: SyntaxNode | undefined): SyntaxNode[] =>
    list?.children.flatMap((part) =>
      part.type === "list_expression" ? keysOf(part) : part.type === "autoquoted_bareword" ? part : [],
    ) ?? [];
  const several = node.child("anonymous_hash_expression");
  const names = several ? keysOf(several) : keysOf(node).slice(0, 1);
  return names.map((name) => ({ kind: "constant", name, body: name.next }));
}

function readPackageVariable(statement: SyntaxNode): Definition | undefined {
  const declaration = select(statement, "assignment_expression/left|variable_declaration");
  if (!declaration?.has("our")) return undefined;
  return {
    kind: "variable",
    name: select(declaration, "variable/varname"),
    body: select(statement, "assignment_expression/right"),
  };
}

const calleeOf = (call: SyntaxNode) => {
  const name = qualified(call.field("function")).name;
  return name && call.field("function") && { node: call, text: name.text.replace(/^&/, "") };
};

export const outline: Outline = {
  definitions: {
    package_statement: readPackage,
    class_statement: readPackage,
    subroutine_declaration_statement: readSubroutine,
    method_declaration_statement: readSubroutine,
    use_statement: readConstants,
    expression_statement: readPackageVariable,
  },
  calls: {
    function_call_expression: calleeOf,
    ambiguous_function_call_expression: calleeOf,
    method_call_expression: "method",
  },
  strings: [
    "string_literal",
    "interpolated_string_literal",
    "command_string",
    "heredoc_content",
    "quoted_regexp",
    "match_regexp",
    "substitution_regexp",
    "transliteration_expression",
  ],
  comments: { comment: true, pod: true },
  private: /\b_\w*$/,
};
