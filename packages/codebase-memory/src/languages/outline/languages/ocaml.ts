import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Outline, Rule } from "../description.js";
import { bare, define, select } from "../select.js";

/** `let a … and b …` has two bindings. The keyword that they share belongs to the first. */
function withKeyword(node: SyntaxNode): SyntaxNode[] {
  const extent = [node];
  for (let before = node.previous; before && before.type === before.text; before = before.previous)
    extent.unshift(before);
  return extent;
}

function binding(kind: Definition["kind"], name: string, body = "="): Rule {
  return (node) => ({
    kind,
    name: bare(select(node, name)),
    body: select(node, body),
    extent: withKeyword(node),
  });
}

const VALUE_NAME = "value_name|parenthesized_operator";

const readLet: Rule = (node) => {
  const isFunction = node.has("parameter") || /^fun(ction)?_expression$/.test(node.field("body")?.type ?? "");
  return binding(isFunction ? "function" : "constant", VALUE_NAME)(node);
};

/** In an interface, documentation usually follows what it describes. */
const readSpecification: Rule = (node) => {
  const next = node.next;
  return {
    kind: node.has("function_type") ? "function" : "constant",
    name: bare(select(node, VALUE_NAME)),
    documentation: next?.isComment && next.line <= node.endLine + 1 ? next : undefined,
  };
};

export const outline: Outline = {
  definitions: {
    let_binding: readLet,
    value_specification: readSpecification,
    external: readSpecification,
    type_binding: binding("type", "type_constructor"),
    exception_definition: define("type", "constructor_declaration/constructor_name"),
    module_binding: binding("namespace", "module_name", "=|signature"),
    module_type_definition: define("interface", "module_type_name"),
    class_binding: binding("class", "class_name"),
    class_type_binding: binding("interface", "class_type_name"),
    method_definition: define("method", "method_name"),
    method_specification: define("method", "method_name"),
    instance_variable_definition: define("property", "instance_variable_name"),
  },
  calls: { application_expression: "function/value_name", method_invocation: "method_name" },
  strings: ["string", "quoted_string", "character", "quoted_extension"],
  blocks: ["let_expression"],
};
