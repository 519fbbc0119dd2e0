// Java declares routes with annotations, so a sketch keeps only classes, constants and the headers of methods.
import { annotationsOf } from "../jvm/sketch.js";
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
  ...rule.forAll("generic_type parenthesized_expression", rule.inner),
  ...rule.forAll("constructor_declaration static_initializer block lambda_expression", rule.ignored),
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
  method_declaration: (node, sketch) =>
    code.define(sketch.function(node, { decorators: annotationsOf(node, sketch) })),
};
