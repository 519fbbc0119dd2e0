// Java declares routes with annotations, so a sketch keeps little but classes, constants and the headers of methods.
import { annotationsOf, mayMakeRequest } from "../jvm/sketch.js";
import * as code from "../sketch/code.js";
import * as rule from "../sketch/rules.js";
import type { Rule, Rules } from "../sketch/sketcher.js";

const javaClass: Rule = (node, sketch) => {
  const supertypes = [
    node.field("superclass"),
    node.field("interfaces")?.first,
    node.child("extends_interfaces")?.first,
  ];
  const bases = supertypes.flatMap((each) => sketch.all(each?.children));
  const body = sketch.field(node, "body");
  return code.define(sketch.class(node, { bases, body, decorators: annotationsOf(node, sketch) }));
};

export const rules: Rules = {
  ...rule.forAll("class_declaration interface_declaration record_declaration enum_declaration", javaClass),
  ...rule.forAll("identifier type_identifier", rule.named),
  ...rule.forAll("generic_type parenthesized_expression expression_statement", rule.inner),
  ...rule.forAll("constructor_declaration static_initializer", rule.ignored),
  ...rule.forAll("element_value_array_initializer array_initializer", rule.listed),
  ...rule.forAll("scoped_identifier scoped_type_identifier", (node) => code.qualified(node.text.split("."))),
  ...rule.forAll("annotation marker_annotation", (node, sketch) => {
    const call = code.call(sketch.field(node, "name"), [], node.line);
    for (const part of node.field("arguments")?.children ?? []) {
      const key = part.field("key")?.text;
      if (key) call.named.push([key, sketch.field(part, "value")]);
      else call.args.push(sketch.of(part));
    }
    return call;
  }),
  string_literal: (node, sketch) => sketch.template(node, ["string_fragment"]),
  binary_expression: rule.binary(),
  field_access: rule.access("object", "field"),
  variable_declarator: (node, sketch) =>
    code.set(sketch.field(node, "name"), sketch.field(node, "value"), "block"),
  block: rule.scoped,
  lambda_expression: (node, sketch) => sketch.function(node, { body: sketch.field(node, "body") }),
  return_statement: rule.returning,
  if_statement: rule.conditional(),
  method_invocation(node, sketch) {
    const [owner, name] = [node.field("object"), node.field("name") ?? node];
    const callee =
      owner && owner.type !== "this" ? code.member(sketch.of(owner), name.text) : code.name(name.text);
    return code.call(callee, sketch.all(node.field("arguments")?.children), name.line);
  },
  method_declaration(node, sketch) {
    const [body, decorators] = [node.field("body"), annotationsOf(node, sketch)];
    if (!mayMakeRequest(body)) return code.define(sketch.function(node, { decorators }));
    const parameters = (node.field("parameters")?.children ?? []).map((each) => ({
      target: sketch.field(each, "name"),
    }));
    return code.define(sketch.function(node, { decorators, parameters, body: sketch.of(body) }));
  },
};
