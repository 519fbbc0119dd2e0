import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL, methodKey } from "../../facts/model.js";
import { UNKNOWN, builtinOf, call, elementOf, first, instance, item, member } from "../../facts/terms.js";
import { parameterOf, superOf, tuple, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { ownExtensionProperty, property } from "../labelled/extensions.js";
import { functionType, writtenOr } from "../labelled/functions.js";
import { inFile, isCapitalized } from "../labelled/symbols.js";
import { readFunction } from "../nominal/declarations.js";
import { bindLocal, foreignType, local, nonLocal, readName, receivers, typeNamed } from "../nominal/names.js";
import { childrenOf } from "../outline/select.js";
import { inModule, typeIn } from "./types.js";

const literal =
  (type: string): Reader =>
  (node, build) =>
    build.readInside(node) ?? foreignType(type);
const last: Reader = (node, build, expected) => build.read(node.children.at(-1), expected);
const ownValue = (build: FactsBuilder) => receivers(build)[0] ?? UNKNOWN;

/** The right operand is expected to have the left one's type, as in `mode == .fast`. */
const binary =
  (result?: string): Reader =>
  (node, build, expected) => {
    const left = valueOf(build.read(node.first, result ? UNKNOWN : expected));
    const right = build.read(node.children.at(-1), left);
    return result ? foreignType(result) : node.has("??") ? first(left, right) : left;
  };

export const expressionReaders: Readers = {
  simple_identifier: readIdentifier,
  self_expression: (_, build) => ownValue(build),
  super_expression: (_, build) => superOf(ownValue(build)),
  navigation_expression: (node, build, expected) => readNavigation(node, build, expected),
  availability_condition() {},

  line_string_literal: literal("String"),
  multi_line_string_literal: literal("String"),
  boolean_literal: literal("Bool"),
  integer_literal: literal("Int"),
  real_literal: literal("Double"),
  check_expression: literal("Bool"),
  conjunction_expression: literal("Bool"),
  disjunction_expression: literal("Bool"),
  equality_expression: binary("Bool"),
  comparison_expression: binary("Bool"),
  additive_expression: binary(),
  multiplicative_expression: binary(),
  nil_coalescing_expression: binary(),
  assignment: binary("Void"),
  directly_assignable_expression: last,
  try_expression: last,
  await_expression: last,
  postfix_expression: (node, build) => build.read(node.first),
  as_expression: (node, build) => build.readAll(node.children).at(-1),

  prefix_expression(node, build, expected) {
    const name = implicitMember(node);
    return name ? readProperty(expected, name, build) : last(node, build, expected);
  },
  ternary_expression(node, build, expected) {
    const [condition, ...branches] = node.children;
    build.read(condition);
    return first(...branches.map((each) => build.read(each, expected)));
  },
  tuple_expression(node, build, expected) {
    const values = node.fields("value");
    for (const name of node.fields("name")) build.local(name);
    if (values.length === 1) return build.read(values[0], expected);
    return tuple(values.map((each, at) => valueOf(build.read(each, item(expected, at)))));
  },
  array_literal(node, build, expected) {
    // An option set is written as a list of its own members.
    const element = first(elementOf(expected), expected);
    return builtinOf("Array", node.children.map((each) => build.read(each, element))[0] ?? UNKNOWN);
  },
  dictionary_literal(node, build, expected) {
    const types = [PROTOCOL.key, PROTOCOL.item].map((name) => member(expected, name));
    const values = node.children.map((each, at) => build.read(each, types[at % 2]));
    return builtinOf("Dictionary", ...values.slice(0, 2));
  },
  key_path_expression(node, build, expected) {
    const root = node.child("type_identifier");
    return root ? instance(build.use("type", typeNamed(root, build), root)) : parameterOf(expected, 0);
  },
  lambda_literal: readClosure,
};

/** The name in `.name`, which is a member of the type that is expected there. */
export function implicitMember(node: SyntaxNode): SyntaxNode | undefined {
  return node.type === "prefix_expression" && node.has(".") ? node.child("simple_identifier") : undefined;
}

const OPERATIONS =
  /^(\w+ive|\w+junction|equality|comparison|nil_coalescing|range|ternary|infix|prefix|try|await)_expression$|^bitwise_/;

/**
 * The grammar reads `a + b.c()` as `(a + b).c()`. This reads all but the last operand, which is what the member or the
 * call really belongs to, and returns it with the type that is expected of it.
 */
export function lastOperand(node: SyntaxNode | undefined, expected: Term, build: FactsBuilder) {
  let [operand, type] = [node, expected];
  while (operand && OPERATIONS.test(operand.type) && !implicitMember(operand)) {
    const { children } = operand;
    const isChoice = operand.type === "ternary_expression";
    const before = children.slice(0, -1).map((each) => build.read(each, isChoice ? type : UNKNOWN));
    if (operand.field("lhs") ?? operand.field("if_nil")) type = valueOf(before[0] ?? UNKNOWN);
    operand = children.at(-1);
  }
  return { operand, expected: type };
}

/** Reads the value before a dot. */
export function readTarget(navigation: SyntaxNode, expected: Term, build: FactsBuilder): Term {
  const target = lastOperand(navigation.first, expected, build);
  return target.operand?.type === "navigation_expression"
    ? readNavigation(target.operand, build, target.expected, false)
    : build.read(target.operand, target.expected);
}

function readNavigation(node: SyntaxNode, build: FactsBuilder, expected: Term, isWhole = true): Term {
  const owner = readTarget(node, expected, build);
  const name = node.child("navigation_suffix")?.first;
  if (!name || name.text === "self" || name.text === "wrappedValue") return owner;
  if (name.type === "integer_literal") return item(owner, Number(name.text));
  const value = readProperty(owner, name, build, node.first && inModule(node.first, name, build));
  // A key path can stand for a function.
  return isWhole && node.tree.source[node.start] === "\\"
    ? functionType([UNKNOWN], valueOf(value), build)
    : value;
}

function readProperty(owner: Term, name: SyntaxNode, build: FactsBuilder, otherwise: Term = UNKNOWN): Term {
  const { text } = name;
  const value = first(
    property(owner, text, build),
    otherwise,
    isCapitalized(text) ? foreignType(text) : UNKNOWN,
  );
  // The name may also be a method's. That gives no value, because a standard type can have both, as with `count`.
  build.use("read", first(value, member(owner, methodKey(text))), name);
  return value;
}

/** A name that is not local yet. In `let size = size`, the second name does not mean the new variable. */
export function outerName(name: string, build: FactsBuilder): Term {
  return first(...receivers(build).map((each) => member(each, name)), inFile(name, build));
}

function readIdentifier(node: SyntaxNode, build: FactsBuilder): Term {
  const { text } = node;
  if (text === "Self") return typeNamed(node, build);
  if (text === "self") return ownValue(build);
  if (local(text, build)) return readName(node, build);
  // `$name` is a binding to the property `name`, and has the same members.
  if (text.startsWith("$"))
    return (
      local(text.slice(1), build) ?? build.useAt("read", outerName(text.slice(1), build), node.start + 1)
    );
  const others = isCapitalized(text)
    ? [typeNamed(node, build)]
    : [nonLocal(node, build, methodKey(text)), ownExtensionProperty(text, build)];
  return build.use("read", first(outerName(text, build), ...others), node);
}

function readClosure(node: SyntaxNode, build: FactsBuilder, expected: Term): Term {
  const head = node.child("lambda_function_type");
  // Several parameters can also take one tuple apart.
  const given = (at: number) =>
    first(parameterOf(expected, at), at > 0 ? item(parameterOf(expected, 0), at) : UNKNOWN);

  const readHead = () => {
    for (const capture of node.child("capture_list")?.children ?? []) {
      const [name, value] = [capture.field("name"), capture.field("value")];
      if (value) bindLocal(name, valueOf(build.read(value)), build);
      else build.read(name);
    }
    const written = childrenOf(head?.child("lambda_function_type_parameters"), "lambda_parameter");
    const parameters = written.map((each, at) => {
      const name = childrenOf(each, "simple_identifier").at(-1);
      build.local(name);
      return { name: name?.text.replace(/^\$/, ""), type: writtenOr(build.read(typeIn(each)), given(at)) };
    });
    const result = typeIn(head);
    return {
      parameters: head ? parameters : [0, 1, 2].map((at) => ({ name: `$${at}`, type: given(at) })),
      returns: result && build.read(result),
    };
  };
  const readBody = (result: Term) => build.read(node.child("statements"), writtenOr(result, call(expected)));
  return readFunction(build.declare("", "function"), build, readHead, readBody);
}
