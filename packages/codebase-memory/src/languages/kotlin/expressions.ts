import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL, methodKey } from "../../facts/model.js";
import {
  UNKNOWN,
  call,
  elementOf,
  first,
  member,
  overload,
  valueOf,
  type Draft,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { lambdaParameter, readFunction, readReturn } from "../nominal/declarations.js";
import { bindLocal, bindReceiver, foreignType, local, thisOf } from "../nominal/names.js";
import { declaredExtensions } from "./calls.js";
import { readIdentifier, smartCast } from "./identifiers.js";
import { readQuotedClass } from "./names.js";
import { isType, typeIn } from "./types.js";

const literal =
  (type: string): Reader =>
  (node, build) =>
    build.readInside(node) ?? foreignType(type);
const last: Reader = (node, build, expected) => build.read(node.children.at(-1), expected);
const leftOperand: Reader = (node, build) => valueOf(build.readAll(node.children)[0] ?? UNKNOWN);

export const expressionReaders: Readers = {
  simple_identifier: readIdentifier,
  interpolated_identifier: readIdentifier,
  label: (node, build) => build.local(node),
  this_expression: (node, build) => thisOf(build, node.first?.text),
  navigation_expression: readChain,
  indexing_expression: readChain,
  directly_assignable_expression: readChain,

  string_literal: (node, build) => build.readInside(node) ?? readQuotedClass(node, build),
  character_literal: literal("Char"),
  integer_literal: literal("Int"),
  hex_literal: literal("Int"),
  long_literal: literal("Long"),
  real_literal: literal("Double"),
  boolean_literal: literal("Boolean"),
  equality_expression: literal("Boolean"),
  conjunction_expression: literal("Boolean"),
  disjunction_expression: literal("Boolean"),
  parenthesized_expression: last,
  prefix_expression: last,
  postfix_expression: leftOperand,
  additive_expression: leftOperand,
  multiplicative_expression: leftOperand,
  elvis_expression: (node, build) => first(...build.readAll(node.children)),
  as_expression: (node, build) => build.readAll(node.children).at(-1),
  control_structure_body: last,
  statements: (node, build) => build.inScope("block", () => build.readAll(node.children).at(-1)),

  jump_expression(node, build, expected) {
    if (node.has("return")) readReturn(node, build, expected);
    else build.readInside(node);
  },

  for_statement(node, build) {
    const variable = node.child("variable_declaration");
    const body = node.child("control_structure_body");
    const element = elementOf(build.read(node.children.at(body ? -2 : -1)));
    build.inScope("block", () => {
      bindLocal(variable?.first, first(build.read(typeIn(variable)), element), build);
      for (const part of node.child("multi_variable_declaration")?.children ?? [])
        bindLocal(part.first, UNKNOWN, build);
      build.read(body);
    });
  },

  try_expression: (node, build) => build.readAll(node.children)[0],
  catch_block(node, build) {
    build.inScope("block", () => {
      bindLocal(node.child("simple_identifier"), build.read(typeIn(node)), build);
      build.read(node.child("statements"));
    });
  },

  /** A smart cast lasts to the end of the current scope. For a condition, that scope is the guarded branch. */
  check_expression(node, build) {
    const [subject] = node.children;
    const [, type = UNKNOWN] = build.readAll(node.children);
    if (node.has("is") && subject?.type === "simple_identifier") smartCast(subject, type, build);
    return foreignType("Boolean");
  },

  if_expression(node, build) {
    const [condition, then, otherwise] = node.children;
    const value = build.inScope("block", () => build.readAll([condition ?? [], then ?? []].flat()).at(-1));
    // After `if (x !is T) return`, `x` is a `T`.
    const leaves =
      then?.children.at(-1)?.type === "jump_expression" ||
      then?.first?.children.at(-1)?.type === "jump_expression";
    const subject = condition?.has("!is") ? condition.child("simple_identifier") : undefined;
    if (leaves && subject) smartCast(subject, build.read(typeIn(condition)), build);
    return first(value ?? UNKNOWN, build.read(otherwise));
  },

  when_expression: (node, build) =>
    build.inScope("block", () => {
      const subjectNode = node.child("when_subject");
      build.read(subjectNode);
      const subject = (subjectNode?.child("variable_declaration") ?? subjectNode)?.child("simple_identifier");
      const entries = node.children.filter(({ type }) => type === "when_entry");
      return first(...entries.map((entry) => readWhenEntry(entry, subject, build)));
    }),

  lambda_literal: (node, build, expected) => readLambda(node, build.declare("", "function"), expected, build),
};

export function readLambda(node: SyntaxNode, draft: Draft, expected: Term, build: FactsBuilder): Draft {
  const readHead = () => {
    bindReceiver(valueOf(member(expected, PROTOCOL.receiver)), build);
    const written = node.child("lambda_parameters")?.children;
    const parts =
      written?.flatMap((each) => (each.type === "multi_variable_declaration" ? each.children : [])) ?? [];
    for (const part of parts) bindLocal(part.first, UNKNOWN, build);

    const parameters = written?.map((each, position) => {
      const name = each.child("simple_identifier");
      build.local(name);
      return lambdaParameter(name?.text ?? "", build.read(typeIn(each)), expected, position);
    });
    const implicit = lambdaParameter("it", UNKNOWN, expected, 0);
    return {
      parameters: parameters ?? [{ ...implicit, type: first(implicit.type, local("it", build) ?? UNKNOWN) }],
    };
  };
  return readFunction(draft, build, readHead, () => build.read(node.child("statements")));
}

function readWhenEntry(entry: SyntaxNode, subject: SyntaxNode | undefined, build: FactsBuilder): Term {
  return build.inScope("block", () => {
    const [only, ...more] = entry.children.filter(({ type }) => type === "when_condition");
    const test = more.length === 0 ? only?.child("type_test") : undefined;
    if (subject && test?.has("is")) smartCast(subject, build.read(test.children.find(isType)), build);
    return build.readAll(entry.children).at(-1) ?? UNKNOWN;
  });
}

/** Reads a value and the `.name` and `[index]` that follow it. */
function readChain(node: SyntaxNode, build: FactsBuilder): Term {
  const [start, ...suffixes] = node.children;
  return suffixes.reduce((owner, suffix) => {
    const name = suffix.type === "navigation_suffix" ? suffix.child("simple_identifier") : undefined;
    if (name) return readProperty(owner, name, build);
    build.readInside(suffix);
    return first(member(owner, PROTOCOL.item), call(member(owner, methodKey("get"))));
  }, build.read(start));
}

/** Reads `owner.name`, which can be a property, an extension property or a Java getter. */
function readProperty(owner: Term, name: SyntaxNode, build: FactsBuilder): Term {
  const property = member(owner, name.text);
  const extension = first(...declaredExtensions(name, build).map((each) => overload(each, [owner], true)));
  build.use("read", first(property, extension), name);
  const getter = member(owner, methodKey(`get${name.text.charAt(0).toUpperCase()}${name.text.slice(1)}`));
  return first(property, call(getter), call(extension, [owner]));
}
