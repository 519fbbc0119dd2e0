import type { SyntaxNode } from "../../syntax/tree.js";
import * as code from "../sketch/code.js";
import * as rule from "../sketch/rules.js";
import type { Rule, Rules, Sketcher } from "../sketch/sketcher.js";

/** A class is known by its qualified name, but a framework's classes are known by the last part alone. */
function className(written: string): code.Code {
  const parts = written.split("\\").filter(Boolean);
  return parts[0] === "Illuminate" ? code.name(parts.at(-1)) : code.qualified(parts);
}

function callOf(callee: code.Code, node: SyntaxNode, sketch: Sketcher): code.Code {
  const call = code.call(callee, [], (node.field("name") ?? node).line);
  for (const part of node.field("arguments")?.children ?? []) {
    const name = part.field("name")?.text;
    if (name) call.named.push([name, rule.last(part, sketch)]);
    else call.args.push(rule.last(part, sketch));
  }
  return call;
}

function functionOf(node: SyntaxNode, sketch: Sketcher): code.FunctionCode {
  const parameters = (node.field("parameters")?.children ?? []).map((each) => ({
    target: sketch.field(each, "name"),
    type: sketch.optional(each.field("type")),
  }));
  const body = sketch.field(node, "body");
  return sketch.function(node, {
    parameters,
    body: node.type === "arrow_function" ? code.returns(body) : body,
    receiver: node.type === "method_declaration" ? { name: "$this" } : undefined,
  });
}

const array: Rule = (node, sketch) => {
  if (!node.children.some((each) => each.has("=>")))
    return code.list(node.children.map((each) => rule.last(each, sketch)));
  const fields = node.children.map((each): code.Field => {
    const key = sketch.of(each.first);
    return each.has("=>") && key.op === "text"
      ? [key.text, rule.last(each, sketch)]
      : ["(item)", rule.last(each, sketch)];
  });
  return { op: "record", fields };
};

export const rules: Rules = {
  ...rule.forAll("name qualified_name", (node) => className(node.text)),
  ...rule.forAll(
    "expression_statement parenthesized_expression named_type else_clause return_statement",
    rule.inner,
  ),
  ...rule.forAll("string encapsed_string", (node, sketch) =>
    code.join(
      node.children.map((part) => {
        if (part.type === "escape_sequence") return code.text(part.text.slice(1));
        return part.type === "string_content" ? sketch.literal(part.text) : sketch.of(part);
      }),
    ),
  ),
  ...rule.forAll("anonymous_function arrow_function", functionOf),
  ...rule.forAll("function_definition method_declaration", (node, sketch) =>
    code.define(functionOf(node, sketch)),
  ),
  ...rule.forAll("assignment_expression augmented_assignment_expression", rule.assignment("function")),
  ...rule.forAll(
    "require_expression require_once_expression include_expression include_once_expression",
    (node, sketch) => code.call(code.name("require"), [sketch.of(node.first)], node.line),
  ),
  program(node, sketch) {
    const isDeclaration = ({ type }: SyntaxNode) => /_(declaration|definition)$/.test(type);
    const body = code.steps(sketch.all(node.children.filter((each) => !isDeclaration(each))));
    const file = sketch.function(node, { name: code.FILE_BODY, body });
    return code.steps([...sketch.all(node.children.filter(isDeclaration)), code.define(file)]);
  },
  compound_statement: rule.sequence,
  variable_name: rule.named,
  null: () => code.ABSENT,
  array_creation_expression: array,
  binary_expression: rule.binary("."),
  if_statement: rule.conditional("body"),
  member_access_expression: rule.access("object", "name"),
  class_declaration: (node, sketch) => code.define(sketch.class(node, { body: sketch.field(node, "body") })),
  const_element: (node, sketch) => code.set(sketch.of(node.first), rule.last(node, sketch), "block"),
  function_call_expression: (node, sketch) => callOf(sketch.field(node, "function"), node, sketch),
  member_call_expression: (node, sketch) => callOf(rule.access("object", "name")(node, sketch), node, sketch),
  scoped_call_expression: (node, sketch) => callOf(rule.access("scope", "name")(node, sketch), node, sketch),
  class_constant_access_expression(node, sketch) {
    const constant = node.children.at(-1)?.text;
    if (node.first?.type === "relative_scope") return code.name(constant);
    return constant === "class" ? sketch.of(node.first) : code.member(sketch.of(node.first), constant);
  },
  namespace_use_clause(node) {
    const group = node.parent?.type === "namespace_use_group" ? node.parent.parent?.first?.text : undefined;
    const whole = [group, node.first?.text].filter(Boolean).join("\\");
    const local = node.field("alias")?.text ?? whole.split("\\").at(-1);
    return code.set(code.name(local), code.name(code.spelling(className(whole))), "block");
  },
  foreach_statement: (node, sketch) =>
    code.each(sketch.of(node.children[1]), sketch.of(node.first), sketch.field(node, "body")),
};
