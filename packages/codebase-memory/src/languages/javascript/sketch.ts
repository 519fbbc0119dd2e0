import type { SyntaxNode } from "../../syntax/tree.js";
import * as code from "../sketch/code.js";
import * as rule from "../sketch/rules.js";
import type { Rule, Rules, Sketcher } from "../sketch/sketcher.js";
import { componentIn, routeElement } from "./sketch-routes.js";

const EXPORTS = code.qualified(["module", "exports"]);

/** Compilers wrap a `require` in these helpers. */
const INTEROP = /^(tslib_1\.)?_+(import(Default|Star)|interopRequire\w+|toESM)$/;

const unquoted = (node: SyntaxNode | undefined) => node?.text.replace(/^["'`]|["'`]$/g, "") ?? "";

const block: Rule = (node, sketch) => {
  const isHoisted = (step: SyntaxNode) =>
    step.type === "import_statement" || (step.field("declaration") ?? step).type === "function_declaration";
  const ordered = node.children.toSorted((a, b) => Number(isHoisted(b)) - Number(isHoisted(a)));
  return code.steps(sketch.all(ordered), { isScope: node.type !== "program" });
};

const calling: Rule = (node, sketch) => {
  const callee = node.field("function") ?? node.field("constructor");
  const args = sketch.all(node.field("arguments")?.children);
  const [first = code.UNKNOWN] = args;
  const target = callee?.type === "super" ? code.qualified(["super", "constructor"]) : sketch.of(callee);
  const written = callee?.type === "import" ? "require" : target.op === "call" ? "" : code.spelling(target);
  if (written === "require") return first.op === "text" ? code.imported(first.text) : code.UNKNOWN;
  if (INTEROP.test(written)) return first;
  const { line } = callee?.field("property") ?? node;
  return { ...code.call(target, args, line), endLine: node.endLine > line ? node.endLine : undefined };
};

function functionOf(node: SyntaxNode, sketch: Sketcher): code.FunctionCode {
  const single = node.field("parameter");
  const parameters = single ? [single] : (node.field("parameters")?.children ?? []);
  const body = node.field("body");
  // `constructor(private app: Express)` also sets a field.
  const fields = parameters
    .filter((each) => each.has("accessibility_modifier") || each.has("readonly"))
    .map((each) => each.field("pattern")?.text)
    .map((field) => code.set(code.member(code.name("this"), field), code.name(field)));
  return sketch.function(node, {
    parameters: parameters.map((each) => parameterOf(each, sketch)),
    body:
      body?.type === "statement_block"
        ? code.steps([...fields, sketch.of(body)])
        : code.returns(sketch.of(body)),
    receiver: node.type === "arrow_function" ? undefined : { name: "this" },
  });
}

function parameterOf(node: SyntaxNode, sketch: Sketcher): code.Parameter {
  const target = sketch.of(node.field("pattern") ?? node.field("left") ?? node);
  if (target.op === "spread") return { target: target.of, collects: "positional" };
  const fallback = sketch.optional(node.field("value") ?? node.field("right"));
  return { target, fallback, type: sketch.optional(node.field("type")) };
}

function classOf(node: SyntaxNode, sketch: Sketcher): code.ClassCode {
  const heritage = node.child("class_heritage")?.first;
  const decorators = [node.parent, node].flatMap((each) => each?.fields("decorator") ?? []);
  const members: code.Code[] = [];
  // TypeScript's grammar puts a method's decorators before it, and JavaScript's within it.
  let pending: SyntaxNode[] = [];
  for (const part of node.field("body")?.children ?? []) {
    if (part.type === "decorator") pending.push(part);
    else {
      members.push(memberOf(part, sketch.all([...pending, ...part.fields("decorator")]), sketch));
      pending = [];
    }
  }
  return sketch.class(node, {
    bases: heritage ? [sketch.of(heritage.type === "extends_clause" ? heritage.first : heritage)] : [],
    body: code.steps(members),
    decorators: sketch.all(decorators),
  });
}

function memberOf(node: SyntaxNode, decorators: code.Code[], sketch: Sketcher): code.Code {
  if (node.type === "method_definition")
    return code.define({ ...functionOf(node, sketch), decorators, isGetter: node.has("get") || undefined });
  const name = (node.field("name") ?? node.field("property"))?.text;
  if (!node.type.endsWith("field_definition") || name === undefined) return code.UNKNOWN;
  const value = sketch.optional(node.field("value")) ?? code.instance(sketch.field(node, "type"));
  if (value.op === "function") return code.define({ ...value, name, receiver: { name: "this" } });
  return code.set(code.name(name), value, "block");
}

const record: Rule = (node, sketch) => ({
  op: "record",
  fields: node.children.map((part): code.Field => {
    if (part.type === "method_definition") return [unquoted(part.field("name")), functionOf(part, sketch)];
    if (part.type === "object_assignment_pattern") return [part.first?.text ?? "", sketch.of(part)];
    if (part.type.startsWith("shorthand")) return [part.text, code.name(part.text)];
    const key = part.field("key");
    if (!key || key.type === "computed_property_name")
      return ["", key ? code.UNKNOWN : sketch.of(part.first)];
    const name = sketch.key(unquoted(key));
    if (name === "element") return [name, componentIn(part.field("value"), sketch)];
    return [name, code.withDefaultName(sketch.field(part, "value"), name)];
  }),
});

/** A component that is given a path is a call with its props. Other elements have no bearing on routes. */
const element: Rule = (node, sketch) => {
  const fields = node.fields("attribute").map((each): code.Field => {
    const value = each.type === "jsx_attribute" ? each.children[1] : undefined;
    return value ? [each.first?.text ?? "", sketch.of(value)] : ["(other)", code.UNKNOWN];
  });
  const name = node.field("name")?.text ?? "";
  const hasPath = node
    .fields("attribute")
    .some(({ text }) => /^(?!href|to\b|src|path\b)\w+=\{?["'`]\/\w/.test(text));
  return /^[A-Z]/.test(name) && hasPath
    ? code.call(code.qualified(name.split(".")), [{ op: "record", fields }], node.line)
    : code.steps([...fields.map(([, value]) => value), code.UNKNOWN]);
};

const importing: Rule = (node) => {
  const clause = node.first;
  const module = code.imported(unquoted(node.field("source") ?? clause?.field("source")));
  const bind = (local: SyntaxNode | undefined, value: code.Code) =>
    code.set(code.name(local?.text), value, "block");
  if (clause?.type === "import_require_clause") return bind(clause.first, module);

  const bindings = (node.child("import_clause")?.children ?? []).flatMap((part) => {
    if (part.type === "identifier") return [bind(part, code.member(module, "default"))];
    if (part.type === "namespace_import") return [bind(part.first, module)];
    return part.children.map((each) =>
      bind(each.field("alias") ?? each.first, code.member(module, unquoted(each.first))),
    );
  });
  return code.steps(bindings);
};

const exporting: Rule = (node, sketch) => {
  const offer = (name: string | undefined, value: code.Code) => code.set(code.member(EXPORTS, name), value);
  const declaration = node.field("declaration");
  if (declaration) {
    const own = declaration.field("name");
    const names = own ? [own] : declaration.children.flatMap((each) => namesIn(each.field("name")));
    const offers = names.map(({ text }) => offer(node.has("default") ? "default" : text, code.name(text)));
    return code.steps([sketch.of(declaration), ...offers]);
  }
  if (node.has("default")) return offer("default", sketch.field(node, "value"));
  if (node.has("=")) return code.set(EXPORTS, sketch.of(node.first));

  const source = node.field("source");
  const module = source && code.imported(unquoted(source));
  const clause = node.child("export_clause");
  if (module && !clause) {
    const namespace = node.child("namespace_export")?.first;
    return namespace ? offer(namespace.text, module) : { op: "wildcard", of: module };
  }
  const offers = (clause?.children ?? []).map((each) => {
    const name = unquoted(each.first);
    return offer(each.field("alias")?.text ?? name, module ? code.member(module, name) : code.name(name));
  });
  return code.steps(offers);
};

function namesIn(pattern: SyntaxNode | undefined): SyntaxNode[] {
  if (pattern?.type !== "object_pattern") return pattern ? [pattern] : [];
  return pattern.children.map((part) => part.field("value") ?? part);
}

const ENTRY_TEST = /^\(?(require\.main ?===? ?module|import\.meta\.main)\)?$/;

export const rules: Rules = {
  ...rule.forAll("program statement_block", block),
  ...rule.forAll(
    "identifier type_identifier meta_property this super shorthand_property_identifier_pattern",
    rule.named,
  ),
  ...rule.forAll(
    `expression_statement parenthesized_expression await_expression as_expression satisfies_expression
    non_null_expression jsx_expression template_substitution decorator type_annotation generic_type else_clause`,
    rule.inner,
  ),
  ...rule.forAll(
    "interface_declaration type_alias_declaration jsx_text jsx_closing_element object_type union_type",
    rule.ignored,
  ),
  ...rule.forAll("string template_string", (node, sketch) => sketch.template(node, ["string_fragment"])),
  ...rule.forAll("false null undefined", () => code.ABSENT),
  ...rule.forAll("array array_pattern", rule.listed),
  ...rule.forAll("object object_pattern", record),
  ...rule.forAll("spread_element rest_pattern", rule.spreading),
  ...rule.forAll("call_expression new_expression", calling),
  ...rule.forAll("arrow_function function_expression", functionOf),
  ...rule.forAll("if_statement ternary_expression", rule.conditional("consequence", ENTRY_TEST)),
  ...rule.forAll("catch_clause switch_case switch_default", rule.mayRun),
  ...rule.forAll("assignment_expression augmented_assignment_expression", rule.assignment()),
  ...rule.forAll("class_declaration abstract_class_declaration", (node, sketch) =>
    code.define(classOf(node, sketch)),
  ),
  ...rule.forAll("assignment_pattern object_assignment_pattern", (node, sketch) => ({
    op: "or",
    first: sketch.field(node, "left"),
    second: sketch.field(node, "right"),
  })),
  jsx_opening_element: element,
  jsx_self_closing_element: (node, sketch) => routeElement(node, sketch) ?? element(node, sketch),
  jsx_element: (node, sketch) =>
    routeElement(node, sketch) ?? code.steps([...sketch.all(node.children), code.UNKNOWN]),
  true: () => code.TRUE,
  regex: (node, sketch) => sketch.literal(node.text),
  class: classOf,
  function_declaration: (node, sketch) => code.define(functionOf(node, sketch)),
  import_statement: importing,
  export_statement: exporting,
  sequence_expression: rule.sequence,
  binary_expression: rule.binary(),
  return_statement: rule.returning,
  member_expression: rule.access("object", "property"),
  nested_type_identifier: rule.access("module", "name"),
  subscript_expression: (node, sketch) => ({
    op: "member",
    of: sketch.field(node, "object"),
    key: sketch.field(node, "index"),
  }),
  for_in_statement(node, sketch) {
    const items = node.has("of") ? sketch.field(node, "right") : code.UNKNOWN;
    return code.each(sketch.field(node, "left"), items, sketch.field(node, "body"));
  },
  variable_declarator(node, sketch) {
    const value = sketch.field(node, "value");
    const reach = node.parent?.type === "variable_declaration" ? "function" : "block";
    // `const plugin: FastifyPluginAsync = async (app) => …` types its parameter through the variable's type.
    const [first] = value.op === "function" ? value.parameters : [];
    if (first) first.type ??= sketch.optional(node.field("type"));
    return code.set(sketch.field(node, "name"), node.field("value") ? value : code.ABSENT, reach);
  },
  enum_declaration(node, sketch) {
    const fields = (node.field("body")?.children ?? []).map((part): code.Field => [
      (part.first ?? part).text,
      sketch.field(part, "value"),
    ]);
    return code.set(sketch.field(node, "name"), { op: "record", fields }, "block");
  },
};
