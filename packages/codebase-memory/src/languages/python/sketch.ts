import type { SyntaxNode } from "../../syntax/tree.js";
import * as code from "../sketch/code.js";
import * as rule from "../sketch/rules.js";
import type { Rule, Rules, Sketcher } from "../sketch/sketcher.js";

const dotted = (node: SyntaxNode | undefined) => node?.text.replace(/[\s\\]/g, "") ?? "";
const bind = (name: string | undefined, value: code.Code) => code.set(code.name(name), value, "function");

const string: Rule = (node, sketch) => {
  const prefix = node.first?.text ?? "";
  const parts = node.children.slice(1, -1).map((part) => {
    if (part.type === "interpolation") return sketch.of(part.first);
    const literal = sketch.literal(part.text);
    if (literal.op !== "text") return literal;
    const unescaped = /r/i.test(prefix) ? literal.text : literal.text.replaceAll("\\\\", "\\");
    return code.text(/f/i.test(prefix) ? unescaped.replace(/([{}])\1/g, "$1") : unescaped);
  });
  return code.join(parts.length === 1 && parts[0]?.op !== "text" ? [code.text(""), ...parts] : parts);
};

const calling: Rule = (node, sketch) => {
  const callee = sketch.field(node, "function");
  if (callee.op === "name" && callee.name === "super") return callee;
  const list = node.field("arguments");
  const call = code.call(callee, [], node.line);
  for (const part of list?.type === "argument_list" ? list.children : list ? [list] : []) {
    if (part.type === "dictionary_splat") call.named.push(["", sketch.of(part.first)]);
    else if (part.type === "keyword_argument")
      call.named.push([dotted(part.first), sketch.field(part, "value")]);
    else call.args.push(sketch.of(part));
  }
  return call;
};

function definitionOf(node: SyntaxNode, sketch: Sketcher, decorators: code.Code[] = []): code.Code {
  const body = sketch.field(node, "body");
  if (node.type === "class_definition") {
    const bases = sketch.all(node.field("superclasses")?.children);
    return code.define(sketch.class(node, { bases, body, decorators }));
  }
  const parameters = (node.field("parameters")?.children ?? [])
    .filter(({ type }) => !type.endsWith("_separator"))
    .map((each) => parameterOf(each, sketch));
  const statement = node.parent?.type === "decorated_definition" ? node.parent : node;
  const isMethod =
    statement.parent?.parent?.type === "class_definition" &&
    !decorators.some((each) => code.spelling(each) === "staticmethod");
  const receiver = isMethod ? { name: code.spelling(parameters.shift()?.target) } : undefined;
  const isGetter = decorators.some((each) => /(^|_)property$/.test(code.spelling(each))) || undefined;
  return code.define(sketch.function(node, { parameters, body, decorators, receiver, isGetter }));
}

function parameterOf(node: SyntaxNode, sketch: Sketcher): code.Parameter {
  const nameNode = /^(typed|default)_/.test(node.type) ? (node.first ?? node) : node;
  const target = code.name(nameNode.text.replaceAll("*", ""));
  if (nameNode.type === "list_splat_pattern") return { target, collects: "positional" };
  if (nameNode.type === "dictionary_splat_pattern") return { target, collects: "named" };
  return {
    target,
    type: sketch.optional(node.field("type")),
    fallback: sketch.optional(node.field("value")),
  };
}

const comprehension: Rule = (node, sketch) => {
  const [loop, ...others] = node.children.slice(1);
  const body = sketch.field(node, "body");
  if (!loop || others.length > 0) return code.UNKNOWN;
  return code.each(sketch.field(loop, "left"), sketch.field(loop, "right"), body);
};

const ENTRY_TEST = /^\(?__name__ ?== ?["']__main__["']\)?$/;

export const rules: Rules = {
  ...rule.forAll("module block else_clause", rule.sequence),
  ...rule.forAll("expression_statement parenthesized_expression await decorator type", rule.inner),
  ...rule.forAll("list tuple set expression_list pattern_list tuple_pattern list_pattern", rule.listed),
  ...rule.forAll("false none", () => code.ABSENT),
  ...rule.forAll("except_clause elif_clause case_clause", rule.mayRun),
  ...rule.forAll("function_definition class_definition", (node, sketch) => definitionOf(node, sketch)),
  ...rule.forAll("list_comprehension generator_expression", comprehension),
  identifier: rule.named,
  as_pattern: (node, sketch) =>
    code.set(sketch.of(node.field("alias")?.first), sketch.of(node.first), "function"),
  true: () => code.TRUE,
  string,
  concatenated_string: (node, sketch) => code.join(sketch.all(node.children)),
  call: calling,
  attribute(node, sketch) {
    const [owner, key] = [sketch.field(node, "object"), node.field("attribute")?.text];
    // The grammar sometimes reads `*a.b` as `(*a).b`.
    return owner.op === "spread" ? code.spread(code.member(owner.of, key)) : code.member(owner, key);
  },
  list_splat: rule.spreading,
  boolean_operator: rule.binary(),
  augmented_assignment: rule.assignment(),
  if_statement: rule.conditional("consequence", ENTRY_TEST),
  return_statement: rule.returning,
  conditional_expression: (node, sketch) => code.branch(sketch.of(node.first), rule.last(node, sketch)),
  lambda: (node, sketch) =>
    sketch.function(node, {
      parameters: node.field("parameters")?.children.map((each) => parameterOf(each, sketch)) ?? [],
      body: code.returns(sketch.field(node, "body")),
    }),
  for_statement: (node, sketch) =>
    code.each(sketch.field(node, "left"), sketch.field(node, "right"), sketch.field(node, "body")),
  subscript: (node, sketch) => ({ op: "member", of: sketch.of(node.first), key: rule.last(node, sketch) }),
  binary_operator(node, sketch) {
    if (!node.has("%")) return rule.binary()(node, sketch);
    const values = rule.last(node, sketch);
    const args = [sketch.of(node.first), ...(values.op === "list" ? values.items : [values])];
    return code.call(code.name("sprintf"), args, node.line);
  },
  dictionary: (node, sketch) => ({
    op: "record",
    fields: node.children.map((part): code.Field => {
      if (part.type !== "pair") return ["", sketch.of(part.first)];
      const key = sketch.field(part, "key");
      return key.op === "text" ? [key.text, sketch.field(part, "value")] : ["", code.UNKNOWN];
    }),
  }),
  assignment(node, sketch) {
    const value = sketch.optional(node.field("right")) ?? code.instance(sketch.field(node, "type"));
    return code.set(sketch.field(node, "left"), value, "function");
  },
  decorated_definition(node, sketch) {
    const decorators = sketch.all(node.children.filter(({ type }) => type === "decorator"));
    return definitionOf(node.field("definition") ?? node, sketch, decorators);
  },
  import_statement(node) {
    const bindings = node.fields("name").map((part) => {
      const alias = part.field("alias")?.text;
      const [top = ""] = dotted(part).split(".");
      return alias ? bind(alias, code.imported(dotted(part.first))) : bind(top, code.imported(top));
    });
    return code.steps(bindings);
  },
  import_from_statement(node) {
    const module = code.imported(dotted(node.field("module_name")));
    if (node.has("wildcard_import")) return { op: "wildcard", of: module };
    const bindings = node.fields("name").map((part) => {
      const name = dotted(part.field("name") ?? part);
      return bind(part.field("alias")?.text ?? name, code.member(module, name));
    });
    return code.steps(bindings);
  },
};
