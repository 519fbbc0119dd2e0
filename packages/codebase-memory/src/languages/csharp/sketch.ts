import type { SyntaxNode } from "../../syntax/tree.js";
import * as code from "../sketch/code.js";
import * as rule from "../sketch/rules.js";
import type { Rule, Rules, Sketcher } from "../sketch/sketcher.js";

const hasModifier = (node: SyntaxNode, modifier: string) =>
  node.children.some(({ type, text }) => type === "modifier" && text === modifier);

/** The name of a type, without its type arguments. */
const nameOf = (node: SyntaxNode | undefined) => (node?.type === "generic_name" ? node.first : node)?.text;

function callOf(callee: code.Code, list: SyntaxNode | undefined, line: number, sketch: Sketcher): code.Code {
  const call = code.call(callee, [], line);
  for (const part of list?.children ?? []) {
    const name = part.field("name")?.text;
    if (name) call.named.push([name, rule.last(part, sketch)]);
    else call.args.push(rule.last(part, sketch));
  }
  return call;
}

function attributesOf(node: SyntaxNode, sketch: Sketcher): code.Code[] {
  return node.children
    .filter(({ type }) => type === "attribute_list")
    .flatMap(({ children }) => children)
    .map((each) =>
      callOf(sketch.field(each, "name"), each.child("attribute_argument_list"), each.line, sketch),
    );
}

function functionOf(node: SyntaxNode, sketch: Sketcher): code.FunctionCode {
  const list = node.field("parameters");
  const parameters =
    list?.type === "parameter_list"
      ? list.children.map((each) => ({
          target: sketch.field(each, "name"),
          type: sketch.optional(each.field("type")),
        }))
      : [{ target: code.name(list?.text) }];
  const body = node.field("body");
  return sketch.function(node, {
    parameters,
    body: body?.type === "block" ? sketch.of(body) : code.returns(sketch.of(body)),
    decorators: attributesOf(node, sketch),
    isHidden: !hasModifier(node, "public") || hasModifier(node, "static"),
  });
}

const classOf: Rule = (node, sketch) => {
  const members = node.field("body")?.children ?? [];
  return code.define(
    sketch.class(node, {
      bases: node.child("base_list")?.children.map((base) => sketch.of(base.field("type") ?? base)) ?? [],
      body: code.steps(sketch.all(members)),
      decorators: attributesOf(node, sketch),
      isHidden:
        ["abstract", "internal", "static"].some((each) => hasModifier(node, each)) ||
        node.has("type_parameter_list"),
      isPartial: hasModifier(node, "partial"),
    }),
  );
};

export const rules: Rules = {
  ...rule.forAll("class_declaration record_declaration struct_declaration", classOf),
  ...rule.forAll("method_declaration local_function_statement", (node, sketch) =>
    code.define(functionOf(node, sketch)),
  ),
  ...rule.forAll("identifier generic_name", (node) => code.name(nameOf(node))),
  ...rule.forAll(
    `expression_statement parenthesized_expression await_expression arrow_expression_clause global_statement
    collection_element expression_element nullable_type`,
    rule.inner,
  ),
  ...rule.forAll("initializer_expression collection_expression", rule.listed),
  ...rule.forAll("implicit_array_creation_expression array_creation_expression", rule.last),
  ...rule.forAll(
    "using_directive property_declaration constructor_declaration interface_declaration",
    rule.ignored,
  ),
  compilation_unit(node, sketch) {
    // Statements at the top can call the functions and classes below them.
    const isStatement = ({ type, first }: SyntaxNode) =>
      Number(type === "global_statement" && first?.type !== "local_function_statement");
    return code.steps(sketch.all(node.children.toSorted((a, b) => isStatement(a) - isStatement(b))));
  },
  block: rule.scoped,
  object_creation_expression: (node, sketch) =>
    code.steps([...sketch.all(node.children), code.instance(sketch.field(node, "type"))]),
  lambda_expression: functionOf,
  if_statement: rule.conditional(),
  return_statement: rule.returning,
  binary_expression: rule.binary(),
  assignment_expression: rule.assignment(),
  qualified_name: (node) => code.name(nameOf(node.field("name"))),
  string_literal: (node, sketch) => sketch.template(node, ["string_literal_content"]),
  verbatim_string_literal: (node, sketch) => sketch.literal(node.text.slice(2, -1)),
  interpolation: (node, sketch) => sketch.of(node.children[1]),
  interpolated_string_expression(node, sketch) {
    const parts = node.children.slice(1).map((part) => {
      const piece = part.type === "string_content" ? sketch.literal(part.text) : sketch.of(part);
      return piece.op === "text" ? code.text(piece.text.replace(/([{}])\1/g, "$1")) : piece;
    });
    return code.join([code.text(""), ...parts]);
  },
  member_access_expression: (node, sketch) =>
    code.member(sketch.field(node, "expression"), nameOf(node.field("name"))),
  variable_declarator: (node, sketch) =>
    code.set(sketch.field(node, "name"), node.has("=") ? rule.last(node, sketch) : code.UNKNOWN, "block"),
  invocation_expression(node, sketch) {
    const callee = node.field("function");
    if (callee?.text === "nameof") return code.text(/(\w+)\W*$/.exec(node.text)?.[1] ?? "");
    return callOf(sketch.of(callee), node.field("arguments"), (callee?.field("name") ?? node).line, sketch);
  },
};
