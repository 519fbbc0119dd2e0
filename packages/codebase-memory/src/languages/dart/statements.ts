import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, awaited, elementOf, first, item, member, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { writtenOr } from "../labelled/functions.js";
import { block } from "../nominal/declarations.js";
import { bindLocal, local } from "../nominal/names.js";
import { childrenOf } from "../outline/select.js";
import { chained } from "./chains.js";
import { operandsIn, valueAfter } from "./operands.js";
import { typeIn } from "./types.js";

const isPattern = ({ type }: SyntaxNode) => type.endsWith("_pattern");

const readSwitch: Reader = (node, build, expected) => {
  const subject = valueOf(build.read(node.field("condition")));
  const cases = node.child("switch_block")?.children ?? node.fields("body");
  return first(
    ...cases.map((each) =>
      build.inScope("block", () => readCase(operandsIn(each), subject, expected, build)),
    ),
  );
};

export const statementReaders: Readers = {
  block,
  for_statement: block,
  for_element: block,
  if_statement: readBranch,
  if_element: readBranch,
  switch_statement: readSwitch,
  switch_expression: chained(readSwitch),

  initialized_variable_definition(node, build) {
    const written = build.read(typeIn(node));
    for (const each of [node, ...childrenOf(node, "initialized_identifier")]) {
      const value = build.read(valueAfter(each, "="), written);
      bindLocal(each.child("identifier"), writtenOr(written, valueOf(value)), build);
    }
  },
  pattern_variable_declaration(node, build) {
    readPattern(node.children.find(isPattern), valueOf(build.read(valueAfter(node, "="))), true, build);
  },
  for_loop_parts(node, build) {
    if (!node.has("in")) return build.readInside(node);
    const element = valueOf(elementOf(build.read(valueAfter(node, "in"))));
    bindLocal(node.field("name"), writtenOr(build.read(typeIn(node)), element), build);
    readPattern(node.children.find(isPattern), element, true, build);
  },
  return_statement(node, build) {
    const value = build.read(operandsIn(node).at(-1), awaited(build.body?.expectedReturn ?? UNKNOWN));
    build.body?.returns.push(value);
  },

  /** The type, the variables and the block of a handler are siblings. */
  try_statement(node, build) {
    let [type, names]: [Term, SyntaxNode[]] = [UNKNOWN, []];
    for (const part of node.children) {
      if (part.type === "catch_clause") names = part.child("catch_parameters")?.children ?? [];
      else if (part.type !== "block") type = writtenOr(build.read(part), type);
      else {
        build.inScope("block", () => {
          for (const [at, name] of names.entries()) bindLocal(name, at === 0 ? type : UNKNOWN, build);
          build.read(part);
        });
        [type, names] = [UNKNOWN, []];
      }
    }
  },

  type_test_expression(node, build) {
    const [subject, test] = node.children;
    build.read(subject);
    const type = build.read(typeIn(node.child("type_test")));
    const isLocalName =
      subject?.type === "identifier" && test?.type === "type_test" && local(subject.text, build);
    if (isLocalName && !test.text.startsWith("is!") && isCondition(node))
      build.scope.bind(subject.text, type);
  },
};

/** Whether the code that a test guards runs only if the test holds. */
function isCondition({ parent, start }: SyntaxNode): boolean {
  if (parent?.type === "logical_and_expression") return isCondition(parent);
  return (
    /^(if_statement|if_element|conditional_expression)$/.test(parent?.type ?? "") &&
    parent?.first?.start === start
  );
}

/** What a condition binds or promotes holds only in the first branch. */
export function readBranch(node: SyntaxNode, build: FactsBuilder, expected: Term): Term {
  const [condition, ...rest] = operandsIn(node);
  const value = build.inScope("block", () => {
    const subject = valueOf(build.read(condition));
    return readCase(
      rest.filter(({ role }) => role !== "alternative"),
      subject,
      expected,
      build,
    );
  });
  return first(
    value,
    build.read(
      rest.find(({ role }) => role === "alternative"),
      expected,
    ),
  );
}

/** Reads patterns, a guard and code, and returns the value of the last part. */
function readCase(parts: readonly SyntaxNode[], subject: Term, expected: Term, build: FactsBuilder): Term {
  let value: Term = UNKNOWN;
  for (const part of parts) {
    if (isPattern(part)) readPattern(part, subject, false, build);
    else value = build.read(part, expected);
  }
  return value;
}

/** With `binds`, the pattern is in a declaration, where a bare name is a new variable. */
function readPattern(node: SyntaxNode | undefined, subject: Term, binds: boolean, build: FactsBuilder): void {
  if (!node) return;
  const type = writtenOr(build.read(typeIn(node)), subject);
  const name = node.child("identifier");
  if (
    node.type === "variable_pattern" ||
    (node.type === "constant_pattern" && name && (binds || name.text === "_"))
  )
    return bindLocal(name, type, build);
  if (node.type === "constant_pattern") return void build.read(node.first, subject);

  for (const [at, part] of node.children.filter(isPattern).entries()) {
    let value =
      node.type === "record_pattern"
        ? item(subject, at)
        : node.type === "list_pattern"
          ? elementOf(subject)
          : type;
    if (part.previous?.type === ":") {
      // In `:name`, the variable has the name of the field.
      const before = part.previous.previous;
      const field = before?.type === "identifier" ? before : variableIn(part);
      value =
        field && node.type === "object_pattern"
          ? build.use("read", member(type, field.text), field)
          : UNKNOWN;
    }
    readPattern(part, valueOf(value), binds, build);
  }
}

function variableIn(pattern: SyntaxNode | undefined): SyntaxNode | undefined {
  return pattern && (pattern.child("identifier") ?? variableIn(pattern.children.find(isPattern)));
}
