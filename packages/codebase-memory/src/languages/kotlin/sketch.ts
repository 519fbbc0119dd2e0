// Routes are annotations here, so little is kept but classes, the headers of their methods and constants.
import { annotationsOf, mayMakeRequest } from "../jvm/sketch.js";
import * as code from "../sketch/code.js";
import * as rule from "../sketch/rules.js";
import type { Rule, Rules } from "../sketch/sketcher.js";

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

export const rules: Rules = {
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
    const written = node.child("function_body");
    const body = mayMakeRequest(written) ? sketch.of(written) : code.UNKNOWN;
    return code.define(sketch.function(node, { name: name.text, line: name.line, decorators, body }));
  },
};
