import type { SyntaxNode } from "../../syntax/tree.js";
import * as code from "../sketch/code.js";
import * as rule from "../sketch/rules.js";
import type { Rule, Rules, Sketcher } from "../sketch/sketcher.js";
import { settingOf } from "./settings.js";

function functionOf(node: SyntaxNode, sketch: Sketcher): code.FunctionCode {
  const parameters = (node.field("parameters")?.children ?? []).flatMap((group) => {
    const names = group.fields("name");
    return (names.length > 0 ? sketch.all(names) : [code.UNKNOWN]).map((target): code.Parameter => {
      if (group.type.startsWith("variadic")) return { target, collects: "positional" };
      return { target, type: sketch.field(group, "type") };
    });
  });
  return sketch.function(node, { parameters, body: sketch.field(node, "body") });
}

/** If a call has several results, only the first is followed. */
function assigning(targets: code.Code[], values: code.Code[], declares?: code.VariableScope): code.Code {
  return code.steps(targets.map((target, at) => code.set(target, values[at] ?? code.UNKNOWN, declares)));
}

const variables: Rule = (node, sketch) => {
  const names = sketch.all(node.fields("name"));
  const values = node.field("value")?.children;
  const zero = () => code.instance(sketch.field(node, "type"));
  return assigning(names, values ? sketch.all(values) : names.map(zero), "block");
};

const assignment: Rule = (node, sketch) => {
  const targets = sketch.all(node.field("left")?.children);
  const values = sketch.all(node.field("right")?.children);
  if (node.has("+=")) return assigning(targets, [code.join([...targets, ...values])]);
  return assigning(targets, values, node.has(":=") ? "block" : undefined);
};

function literalOf(body: SyntaxNode | undefined, type: SyntaxNode | undefined, sketch: Sketcher): code.Code {
  const elements = body?.children ?? [];
  const element = type?.field("element");
  if (element) {
    const items = elements.map(({ first }) =>
      first?.type === "literal_value" ? literalOf(first, element, sketch) : sketch.of(first),
    );
    return code.list(items);
  }
  // A value without a key belongs to the field at the same position in the type.
  const fields = elements.map((part, position): code.Field => {
    if (part.type !== "keyed_element") return [String(position), sketch.of(part)];
    return [sketch.key(part.first?.text.replaceAll('"', "") ?? ""), rule.last(part, sketch)];
  });
  return { op: "record", fields, type: sketch.of(type) };
}

function structOf(node: SyntaxNode, sketch: Sketcher): code.ClassCode {
  const fields = node.first?.children ?? [];
  const members = fields.flatMap((field) => {
    const type = sketch.field(field, "type");
    const names = field.fields("name").map(({ text }) => text);
    return (names.length > 0 ? names : code.spelling(type).split(".").slice(-1)).map((name) =>
      code.set(code.name(name), settingOf(field, name, sketch) ?? code.instance(type), "block"),
    );
  });
  const bases = fields.filter((field) => !field.field("name")).map((field) => sketch.field(field, "type"));
  return sketch.class(node, { body: code.steps(members), bases });
}

export const rules: Rules = {
  ...rule.forAll("statement_list var_declaration var_spec_list const_declaration", rule.sequence),
  ...rule.forAll("identifier type_identifier package_identifier", rule.named),
  ...rule.forAll(
    `expression_statement parenthesized_expression pointer_type generic_type literal_element expression_list
    type_assertion_expression unary_expression`,
    rule.inner,
  ),
  ...rule.forAll("interpreted_string_literal raw_string_literal", (node, sketch) =>
    sketch.literal(node.text.slice(1, -1)),
  ),
  ...rule.forAll("var_spec const_spec", variables),
  ...rule.forAll("short_var_declaration assignment_statement", assignment),
  ...rule.forAll("expression_case default_case type_case", rule.mayRun),
  ...rule.forAll("nil false", () => code.ABSENT),
  source_file(node, sketch) {
    // A declaration is visible in the whole file, wherever it stands.
    const isVariable = ({ type }: SyntaxNode) => Number(type === "var_declaration");
    return code.steps(sketch.all(node.children.toSorted((a, b) => isVariable(a) - isVariable(b))));
  },
  block: rule.scoped,
  if_statement: (node, sketch) => code.steps([rule.conditional()(node, sketch)], { isScope: true }),
  binary_expression: rule.binary(),
  return_statement: rule.returning,
  variadic_argument: rule.spreading,
  selector_expression: rule.access("operand", "field"),
  qualified_type: rule.access("package", "name"),
  struct_type: structOf,
  func_literal: functionOf,
  function_declaration: (node, sketch) => code.define(functionOf(node, sketch)),
  composite_literal: (node, sketch) => literalOf(node.field("body"), node.field("type"), sketch),
  call_expression(node, sketch) {
    const callee = node.field("function");
    const given = node.field("arguments")?.children;
    // `new(Server)` is `&Server{}`.
    if (callee?.text === "new" && given?.[0]?.type.endsWith("identifier"))
      return literalOf(undefined, given[0], sketch);
    const args = sketch.all(given);
    return code.call(sketch.of(callee), args, (callee?.field("field") ?? node).line);
  },
  method_declaration(node, sketch) {
    const declared = node.field("receiver")?.first;
    const receiver = { name: declared?.field("name")?.text ?? "", type: sketch.of(declared?.field("type")) };
    const method = { ...functionOf(node, sketch), receiver };
    return code.set(code.name(`${code.spelling(receiver.type)}.${method.name}`), method, "block");
  },
  type_spec(node, sketch) {
    const type = sketch.field(node, "type");
    const { body, bases } = type.op === "class" ? type : { body: code.UNKNOWN, bases: [] };
    return code.define(sketch.class(node, { body, bases }));
  },
  for_statement(node, sketch) {
    const range = node.child("range_clause");
    const item = sketch.of(range?.field("left")?.children[1]);
    return code.each(item, sketch.of(range?.field("right")), sketch.field(node, "body"));
  },
  import_spec(node) {
    const path = node.field("path")?.text.slice(1, -1) ?? "";
    const name = node.field("name")?.text ?? /([^/]+)(\/v\d+)?$/.exec(path)?.[1];
    if (name === ".") return { op: "wildcard", of: code.imported(path) };
    return code.set(code.name(name), code.imported(path), "block");
  },
};
