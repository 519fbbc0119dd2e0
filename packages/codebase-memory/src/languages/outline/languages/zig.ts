import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Outline } from "../description.js";
import { bare, define, select } from "../select.js";

const CONTAINERS: Record<string, Definition["kind"]> = {
  struct_declaration: "struct",
  union_declaration: "struct",
  opaque_declaration: "struct",
  enum_declaration: "enum",
  error_set_declaration: "enum",
};

/** Zig declares a type as a constant, so the value decides the kind. */
function readVariable(node: SyntaxNode): Definition | undefined {
  const equals = node.child("=");
  const value = equals?.next;
  const name = node.child("identifier");
  if (value?.text.startsWith("@import(") || !(node.has("const") || node.has("var"))) return undefined;

  const container = CONTAINERS[value?.type ?? ""];
  if (container) return { kind: container, name, body: value?.child("{") };
  return { kind: node.has("const") ? "constant" : "variable", name, body: value };
}

export const outline: Outline = {
  definitions: {
    variable_declaration: readVariable,
    function_declaration: define("function"),
    container_field: (node) =>
      define(node.parent?.type === "enum_declaration" ? "constant" : "variable", "name", "=")(node),
    test_declaration: (node) => ({
      kind: "function",
      name: bare(select(node, "string|identifier")),
      owner: "test",
      body: node.child("block"),
    }),
  },
  calls: { call_expression: "function/member|identifier" },
  strings: ["string", "multiline_string", "character"],
  blocks: ["block"],
  private: /^(?!pub\b|export\b)(?:\w+ )*(?:fn|const|var|test) /,
};
