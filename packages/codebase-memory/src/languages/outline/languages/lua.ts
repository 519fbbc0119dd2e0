import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Outline } from "../description.js";
import { qualified } from "../select.js";

function readFunction(name: SyntaxNode | undefined, definition: SyntaxNode): Definition {
  const parameters = definition.field("parameters");
  return {
    kind: name?.type === "method_index_expression" ? "method" : "function",
    ...qualified(name?.type === "bracket_index_expression" ? undefined : name),
    body: parameters?.next,
  };
}

function readAssignment(node: SyntaxNode): Definition[] {
  const statement = node.parent?.type === "variable_declaration" ? node.parent : node;
  const values = node.child("expression_list")?.children ?? [];
  const names = node.child("variable_list")?.fields("name") ?? [];
  return names.flatMap((name, position) => {
    const value = values[position];
    if (value?.type === "function_definition") return { ...readFunction(name, value), extent: [statement] };
    const isImport = value?.type === "function_call" && value.first?.text === "require";
    if (statement.parent?.index !== 0 || isImport || name.type === "bracket_index_expression") return [];
    return { kind: "variable", ...qualified(name), body: values[0], extent: [statement] };
  });
}

export const outline: Outline = {
  definitions: {
    function_declaration: (node) => readFunction(node.field("name"), node),
    assignment_statement: readAssignment,
    field(node) {
      const value = node.field("value");
      return value?.type === "function_definition" && !node.has("[")
        ? readFunction(node.field("name"), value)
        : undefined;
    },
  },
  calls: { function_call: "name/field|name/method|identifier" },
  strings: ["string"],
  private: /^local\b/,
};
