// Everything in Ruby has a value. The value of a body is the value of its last statement.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import { EXTERNAL, UNKNOWN, builtinOf, call, elementOf, first, instance, member } from "../../facts/terms.js";
import { tuple, union, valueOf } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { assignVariable, readBranch } from "../dynamic/variables.js";
import { constantPath, readConstant } from "./constants.js";
import { contextOf, receivers } from "./context.js";
import { heredocBody } from "./layout.js";
import { useStructField } from "./structs.js";
import { addElement, assign, useOperator } from "./variables.js";
import { useQuotedConstant } from "./rails.js";

/** A long literal is data, and its first few elements tell its type. */
const MAX_ELEMENTS = 8;

const CLAUSES = new Set(["rescue", "else", "ensure"]);
const LOGICAL = new Set(["&&", "||", "and", "or"]);

const sequence: Reader = (node, build) => {
  const { children } = node;
  const values = build.readAll(children);
  const last = values[children.findLastIndex(({ type }) => !CLAUSES.has(type))] ?? UNKNOWN;
  return union([last, ...values.filter((_, position) => children[position]?.type === "rescue")]);
};

const branch: Reader = (node, build) => readBranch(node, build, sequence);

const choice: Reader = (node, build) => {
  const [condition, consequence] = [node.field("condition"), node.field("consequence") ?? node.field("body")];
  // A modifier's body comes first, and may introduce a variable.
  const early = node.type.endsWith("_modifier");
  if (!early) build.read(condition);
  if (consequence && !node.type.startsWith("un")) narrowByTest(condition, consequence, build);
  const value = readBranch(consequence, build);
  if (early) build.read(condition);
  return union([value, readBranch(node.field("alternative"), build)]);
};

const cases: Reader = (node, build) => {
  const subject = node.field("value");
  build.read(subject);
  const clauses = node.children.filter((each) => each.role !== "value");
  for (const clause of clauses)
    narrowTo(
      subject,
      clause.fields("pattern").map((each) => each.first ?? each),
      clause,
      build,
    );
  return union(clauses.map((clause) => readBranch(clause, build)));
};

/** A literal of one of Ruby's own classes, which the project may have reopened. */
const literal =
  (type: string): Reader =>
  (node, build) => {
    build.readAll(node.children);
    return builtinOf(type);
  };

const foreign: Reader = (node, build) => {
  build.readAll(node.children);
  return EXTERNAL;
};

const constant: Reader = (node, build) => {
  // In `Shop::Cart`, the module is used too.
  if (constantPath(node)) build.read(node.field("scope"));
  return build.use("read", readConstant(node, build), node);
};
const last: Reader = (node, build) => build.readAll(node.children).at(-1);
const ignored: Reader = () => {};

const matching: Reader = (node, build) => {
  for (const part of node.children) {
    if (part.role === "pattern") readPattern(part, build);
    else if (part.role !== "body") build.read(part);
  }
  return build.read(node.field("body"));
};

export const expressionReaders: Readers = {
  body_statement: sequence,
  block_body: sequence,
  begin: sequence,
  parenthesized_statements: sequence,
  // oxlint-disable-next-line unicorn/no-thenable -- the name of a type of node; the table is never awaited
  then: branch,
  else: branch,
  do: branch,
  if: choice,
  elsif: choice,
  unless: choice,
  conditional: choice,
  if_modifier: choice,
  unless_modifier: choice,
  case: cases,
  case_match: cases,
  when: last,
  in_clause: matching,
  match_pattern: matching,
  test_pattern: matching,
  rescue_modifier: (node, build) => union(build.readAll(node.children)),
  undef: ignored,

  constant,
  scope_resolution: constant,
  self: (_, build) => first(...receivers(build)),
  string(node, build, expected) {
    useQuotedConstant(node, build);
    return literal("String")(node, build, expected);
  },
  chained_string: literal("String"),
  simple_symbol: literal("Symbol"),
  hash: literal("Hash"),
  integer: literal("Integer"),
  regex: foreign,
  range: foreign,
  string_array: () => tuple([builtinOf("String")]),
  symbol_array: () => tuple([builtinOf("Symbol")]),
  right_assignment_list: (node, build) => tuple(build.readAll(node.children)),
  // A heredoc's body comes after the end of the line, but it is read together with its opening marker.
  interpolation: (node, build) =>
    node.parent?.type === "heredoc_body" ? UNKNOWN : last(node, build, UNKNOWN),

  heredoc_beginning(node, build) {
    for (const part of heredocBody(node)?.children ?? []) build.readAll(part.children);
    return builtinOf("String");
  },

  array(node, build) {
    const values = build.readAll(node.children);
    return tuple(values.slice(0, MAX_ELEMENTS));
  },

  pair(node, build) {
    const [key, value] = [node.field("key"), node.field("value")];
    build.readAll([...(key ? [key] : []), ...(value ? [value] : [])]);
    // `name:` is short for `name: name`.
    if (key && !value && !build.scope.find(key.text))
      build.use("call", member(first(...receivers(build)), key.text), key);
  },

  element_reference(node, build) {
    const [method, receiver = UNKNOWN] = useOperator("[]", node, build);
    const index = node.children[1];
    const isOne = node.children.length === 2 && index?.type !== "range";
    return first(call(method), isOne ? valueOf(member(receiver, PROTOCOL.item)) : UNKNOWN);
  },

  binary(node, build) {
    const [left, right, operator = ""] = [
      node.field("left"),
      node.field("right"),
      node.field("operator")?.type,
    ];
    if (LOGICAL.has(operator)) {
      const value = build.read(left);
      const isOr = operator === "||" || operator === "or";
      if (right && !isOr) narrowByTest(left, right, build);
      return union([isOr ? value : UNKNOWN, readBranch(right, build)]);
    }
    const [method, , operand = UNKNOWN] = useOperator(operator, node, build);
    if (operator === "<<" && left) addElement(left, operand, build);
    return call(method);
  },

  unary(node, build) {
    // `defined?(name)` calls nothing.
    if (!node.has("defined?") || /^\(?@@?\w+\)?$/.test(node.field("operand")?.text ?? ""))
      build.read(node.field("operand"));
  },

  return(node, build) {
    const values = build.readAll(node.first?.children);
    build.body?.returns.push(values.length > 1 ? tuple(values) : (values[0] ?? UNKNOWN));
  },

  yield(node, build) {
    const values = build.readAll(node.first?.children);
    contextOf(build).method?.yields.push(values);
  },

  for(node, build) {
    const collection = build.read(node.field("value")?.first);
    assign(
      node.field("pattern"),
      valueOf(elementOf(collection)),
      node.field("value")?.end ?? node.start,
      build,
    );
    build.read(node.field("body"));
  },

  rescue: (node, build) =>
    readBranch(node, build, () => {
      const types = build.readAll(node.field("exceptions")?.children).map((each) => instance(each));
      assign(node.field("variable")?.first, union(types), node.start, build);
      return build.read(node.field("body"));
    }),
};

/** A bare name in a pattern is a new variable. */
function readPattern(node: SyntaxNode, build: FactsBuilder): void {
  const [subject, name] = node.children;
  const isShorthand = node.type === "keyword_pattern" && !name;
  if (node.type === "identifier") build.local(node);
  if (node.type === "hash_pattern" && node.field("class")) {
    const value = instance(readConstant(node.field("class"), build));
    for (const part of node.children) useStructField("read", value, part.field("key"), build);
  }
  if (node.type === "identifier" || isShorthand)
    assignVariable((subject ?? node).text, UNKNOWN, node.end, build);
  else if (node.type === "as_pattern" && name && constantPath(subject))
    assignVariable(name.text, instance(build.read(subject)), node.end, build);
  else if (
    /_pattern$|splat_parameter$/.test(node.type) &&
    !/^(variable|expression)_reference/.test(node.type)
  )
    for (const part of node.children) readPattern(part, build);
  else build.read(node);
}

/** Narrows a variable's type where `value.is_a?(Type)` is true. */
function narrowByTest(condition: SyntaxNode | undefined, region: SyntaxNode, build: FactsBuilder): void {
  if (condition?.type === "binary" && condition.has("&&")) {
    for (const side of condition.children) narrowByTest(side, region, build);
  } else if (
    condition?.type === "call" &&
    /^(is_a|kind_of|instance_of)\?$/.test(condition.field("method")?.text ?? "")
  )
    narrowTo(condition.field("receiver"), condition.field("arguments")?.children ?? [], region, build);
}

function narrowTo(
  variable: SyntaxNode | undefined,
  types: readonly SyntaxNode[],
  region: SyntaxNode,
  build: FactsBuilder,
): void {
  if (variable?.type !== "identifier" || types.length === 0 || !types.every(constantPath)) return;
  const tested = union(types.map((type) => instance(readConstant(type, build))));
  build.narrow(variable.text, tested, region.start, region.end);
}
