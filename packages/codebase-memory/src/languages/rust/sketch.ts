import type { SyntaxNode } from "../../syntax/tree.js";
import * as code from "../sketch/code.js";
import * as rule from "../sketch/rules.js";
import type { Rule, Rules, Sketcher } from "../sketch/sketcher.js";

/** These only say where a path starts. The rest of the path is enough to find its item. */
const STARTS = new Set(["crate", "super", "self", "axum", "routing"]);

function partsOf(path: string): string[] {
  const parts = path.replace(/<.*>|\s/gs, "").split("::");
  return parts.filter((part) => part !== "" && !STARTS.has(part));
}

const path: Rule = (node) => code.qualified(partsOf(node.text));

function uses(node: SyntaxNode | undefined, above: string[]): code.Code[] {
  if (!node || node.type === "use_wildcard") return [];
  if (node.type === "use_list") return node.children.flatMap((each) => uses(each, above));
  const isWhole = node.type !== "scoped_use_list" && node.type !== "use_as_clause";
  const parts = [...above, ...partsOf((isWhole ? node : node.field("path"))?.text ?? "")];
  if (node.type === "scoped_use_list") return uses(node.field("list"), parts);
  // The whole path becomes one name, so that no variable in the file can shadow it.
  return [
    code.set(code.name(node.field("alias")?.text ?? parts.at(-1)), code.name(parts.join(".")), "block"),
  ];
}

function functionOf(node: SyntaxNode, sketch: Sketcher): code.FunctionCode {
  const parameters = (node.field("parameters")?.children ?? [])
    .filter(({ type }) => type !== "self_parameter" && type !== "attribute_item")
    .map((each) => ({
      target: sketch.of(each.field("pattern") ?? each),
      type: sketch.optional(each.field("type")),
    }));
  const body = sketch.field(node, "body");
  return sketch.function(node, { parameters, body: code.returns(body) });
}

/** An item is visible in its whole module or block, wherever it stands. */
function items(node: SyntaxNode, sketch: Sketcher): code.Code[] {
  const isItem = ({ type }: SyntaxNode) => Number(type.endsWith("_item") || type === "use_declaration");
  const isForTests = ({ previous }: SyntaxNode) =>
    /^#\[(cfg\(test\)|(\w+::)?test\b)/.test(previous?.text ?? "");
  return sketch.all(node.children.filter((each) => !isForTests(each)).sort((a, b) => isItem(b) - isItem(a)));
}

const formatting: Rule = (node, sketch) => {
  const [template, ...rest] = node.child("token_tree")?.text.slice(1, -1).split(",") ?? [];
  const literal = sketch.of(node.child("token_tree")?.first);
  if (node.field("macro")?.text !== "format" || !template || literal.op !== "text") return code.UNKNOWN;
  const argument = (written = "") =>
    /^\s*[\w:]+\s*$/.test(written) ? code.qualified(partsOf(written)) : code.UNKNOWN;
  const parts = literal.text.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, position) => {
    if (position % 2 === 0) return code.text(piece);
    if (piece === "{{" || piece === "}}") return code.text(piece.slice(1));
    return argument(piece.slice(1, -1) || rest.shift());
  });
  return code.join(parts);
};

export const rules: Rules = {
  ...rule.forAll("source_file declaration_list", (node, sketch) => code.steps(items(node, sketch))),
  ...rule.forAll("identifier type_identifier", rule.named),
  ...rule.forAll("scoped_identifier scoped_type_identifier", path),
  ...rule.forAll(
    `expression_statement parenthesized_expression await_expression try_expression generic_type generic_function
    else_clause async_block`,
    rule.inner,
  ),
  ...rule.forAll("reference_expression mut_pattern", rule.last),
  ...rule.forAll("string_literal raw_string_literal", (node, sketch) =>
    sketch.template(node, ["string_content"]),
  ),
  ...rule.forAll("struct_item enum_item trait_item attribute_item macro_definition", rule.ignored),
  ...rule.forAll("const_item static_item", (node, sketch) =>
    code.set(sketch.field(node, "name"), sketch.field(node, "value"), "block"),
  ),
  block: (node, sketch) => code.steps(items(node, sketch), { isScope: true }),
  array_expression: rule.listed,
  closure_expression: functionOf,
  macro_invocation: formatting,
  if_expression: rule.conditional(),
  match_arm: rule.mayRun,
  return_expression: rule.returning,
  assignment_expression: rule.assignment(),
  field_expression: rule.access("value", "field"),
  use_declaration: (node) => code.steps(uses(node.field("argument"), [])),
  function_item: (node, sketch) => code.define(functionOf(node, sketch)),
  let_declaration: (node, sketch) =>
    code.set(sketch.field(node, "pattern"), sketch.field(node, "value"), "block"),
  for_expression: (node, sketch) =>
    code.each(sketch.field(node, "pattern"), sketch.field(node, "value"), sketch.field(node, "body")),
  call_expression(node, sketch) {
    const callee = node.field("function");
    const args = sketch.all(node.field("arguments")?.children);
    return code.call(sketch.of(callee), args, (callee?.field("field") ?? node).line);
  },
  mod_item: (node, sketch) =>
    node.field("body") ? code.define(sketch.class(node, { body: sketch.field(node, "body") })) : code.UNKNOWN,
  impl_item(node, sketch) {
    // A type can have several of these, so each has the one before it as its base.
    const name = code.spelling(sketch.field(node, "type"));
    const type = sketch.class(node, {
      name,
      body: sketch.field(node, "body"),
      bases: [code.name("(earlier)")],
    });
    const earlier = code.set(code.name("(earlier)"), code.name(name), "block");
    const own = code.steps([earlier, code.set(code.name("Self"), type, "block")], { isScope: true });
    return code.set(code.name(name), own, "block");
  },
};
