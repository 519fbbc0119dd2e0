// Spring's routes are annotations, so only classes, their methods' headers and constants are kept.
import type { SyntaxNode } from "../../../../syntax/tree.js";
import * as code from "../code.js";
import * as rule from "../rules.js";
import type { Rule, Rules, Sketcher } from "../sketcher.js";

function annotationsOf(node: SyntaxNode, sketch: Sketcher): code.Code[] {
  return sketch.all(node.child("modifiers")?.children.filter(({ type }) => type.endsWith("annotation")));
}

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

export const javaRules: Rules = {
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

const kotlinClass: Rule = (node, sketch) => {
  const supertypes = node.children.filter(({ type }) => type === "delegation_specifier");
  return code.define(
    sketch.class(node, {
      name: node.child("type_identifier")?.text ?? "",
      bases: supertypes.map(({ first }) => sketch.of(first?.child("user_type") ?? first)),
      body: sketch.of(node.child("class_body")),
      decorators: annotationsOf(node, sketch),
    }),
  );
};

const kotlinCall: Rule = (node, sketch) => {
  const call = code.call(sketch.of(node.first), [], node.line);
  for (const part of (node.child("call_suffix") ?? node).child("value_arguments")?.children ?? []) {
    if (part.has("=")) call.named.push([part.first?.text ?? "", rule.last(part, sketch)]);
    else call.args.push(sketch.of(part.first));
  }
  return code.spelling(call.callee) === "arrayOf" ? code.list(call.args) : call;
};

export const kotlinRules: Rules = {
  ...rule.forAll("class_declaration object_declaration", kotlinClass),
  ...rule.forAll("simple_identifier interpolated_identifier", rule.named),
  ...rule.forAll("interpolated_expression parenthesized_expression", rule.inner),
  ...rule.forAll("constructor_invocation call_expression", kotlinCall),
  ...rule.forAll("anonymous_initializer secondary_constructor getter setter", rule.ignored),
  annotation: rule.last,
  collection_literal: rule.listed,
  additive_expression: rule.binary(),
  string_literal: (node, sketch) => sketch.template(node, ["string_content"]),
  user_type: (node) => code.qualified(node.text.replace(/<.*/s, "").split(".")),
  navigation_expression: (node, sketch) =>
    code.member(sketch.of(node.first), node.child("navigation_suffix")?.first?.text),
  property_declaration: (node, sketch) =>
    code.set(sketch.of(node.child("variable_declaration")?.first), rule.last(node, sketch), "block"),
  function_declaration(node, sketch) {
    const name = node.child("simple_identifier") ?? node;
    const decorators = annotationsOf(node, sketch);
    return code.define(sketch.function(node, { name: name.text, line: name.line, decorators }));
  },
};
