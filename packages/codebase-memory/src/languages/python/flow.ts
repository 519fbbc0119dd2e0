import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import * as terms from "../../facts/terms.js";
import { UNKNOWN, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { assign, unpack } from "./assignments.js";
import { iterated } from "./expressions.js";
import { dottedName } from "./names.js";

const EXITS = new Set(["return_statement", "raise_statement", "continue_statement", "break_statement"]);

export const flowReaders: Readers = {
  block(node, build) {
    // The body of a `with` always runs, so what it assigns holds after it.
    if (node.parent?.type === "with_statement") build.readInside(node);
    else build.inBlock(node, () => build.readInside(node));
  },

  if_statement: readConditional,
  elif_clause: readConditional,

  assert_statement(node, build) {
    build.readInside(node);
    assume(node.first, true, node.end, build.blockEnd, build);
  },

  conditional_expression(node, build, expected) {
    const [consequence, condition, alternative] = node.children;
    if (consequence) assume(condition, true, consequence.start, consequence.end, build);
    build.read(condition);
    return terms.union([build.read(consequence, expected), build.read(alternative, expected)]);
  },

  boolean_operator(node, build) {
    const [left, right] = node.children;
    const leftValue = build.read(left);
    const isAnd = node.has("and");
    if (right) assume(left, isAnd, right.start, right.end, build);
    const rightValue = build.read(right);
    return isAnd ? rightValue : terms.union([leftValue, rightValue]);
  },

  for_statement(node, build) {
    const collection = node.field("right");
    const element = iterated(build.read(collection));
    build.inBlock(node, () => assign(node.field("left"), element, collection ?? node, build));
    build.readAll([...node.fields("body"), ...node.fields("alternative")]);
  },

  with_item(node, build) {
    const pattern = node.first?.type === "parenthesized_expression" ? node.first.first : node.first;
    if (pattern?.type !== "as_pattern") return build.readInside(node);
    const manager = build.read(pattern.first);
    const entering = (method: string) => terms.awaited(terms.call(terms.member(manager, method)));
    const entered = terms.first(entering("__enter__"), entering("__aenter__"), terms.awaited(manager));
    assign(pattern.field("alias"), entered, node, build);
  },

  except_clause(node, build) {
    const pattern = node.child("as_pattern");
    if (!pattern) return build.readInside(node);
    const caught = instanceOfAny(pattern.first, (type) => build.read(type));
    build.inBlock(node, () => assign(pattern.field("alias"), caught, pattern, build));
    build.read(node.child("block"));
  },

  list_comprehension: comprehension("list"),
  set_comprehension: comprehension("list"),
  generator_expression: comprehension("iterator"),
  dictionary_comprehension: comprehension("dict"),
};

function readConditional(node: SyntaxNode, build: FactsBuilder): void {
  const condition = node.field("condition");
  const consequence = node.field("consequence");
  build.read(condition);
  if (!consequence) return;

  assume(condition, true, consequence.start, consequence.end, build);
  build.read(consequence);
  const leaves = node.type === "if_statement" && EXITS.has(consequence.children.at(-1)?.type ?? "");
  assume(condition, false, consequence.end, leaves ? build.blockEnd : node.end, build);
  build.readAll(node.fields("alternative"));
}

/** Narrows the variables that a condition tests, in the range where the condition is known to hold or to fail. */
function assume(
  test: SyntaxNode | undefined,
  holds: boolean,
  from: number,
  until: number,
  build: FactsBuilder,
): void {
  if (test?.type === "parenthesized_expression") assume(test.first, holds, from, until, build);
  else if (test?.type === "not_operator") assume(test.first, !holds, from, until, build);
  else if (test?.type === "boolean_operator" && test.has(holds ? "and" : "or")) {
    for (const side of test.children) assume(side, holds, from, until, build);
  } else if (holds && test?.type === "call") {
    const check = test.field("function")?.text;
    const [subject, types] = test.field("arguments")?.children ?? [];
    if (subject?.type !== "identifier" || (check !== "isinstance" && check !== "issubclass")) return;
    const instance = instanceOfAny(types, (type) => dottedName(type, build));
    build.narrow(subject.text, check === "isinstance" ? instance : terms.classOf(instance), from, until);
  }
}

/** Returns an instance of any type in `A`, `(A, B)` or `A | B`. */
function instanceOfAny(types: SyntaxNode | undefined, read: (type: SyntaxNode) => Term): Term {
  if (!types) return UNKNOWN;
  const isSeveral = ["tuple", "binary_operator", "parenthesized_expression"].includes(types.type);
  return isSeveral
    ? terms.union(types.children.map((type) => instanceOfAny(type, read)))
    : terms.instance(read(types));
}

function comprehension(container: "list" | "iterator" | "dict"): Reader {
  return (node, build) => {
    const [result, ...clauses] = node.children;

    // Each `for` opens a scope for what follows it. The result is written first, but it is read last.
    const readFrom = (position: number): Term[] => {
      const clause = clauses[position];
      if (!clause) return result?.type === "pair" ? build.readAll(result.children) : [build.read(result)];
      if (clause.type !== "for_in_clause") {
        build.readInside(clause);
        if (result) assume(clause.first, true, result.start, result.end, build);
        return readFrom(position + 1);
      }
      const element = iterated(build.read(clause.field("right")));
      return build.inScope("block", () => {
        unpack(clause.field("left"), element, (name, value) => {
          build.local(name);
          build.scope.bind(name.text, value);
        });
        return readFrom(position + 1);
      });
    };
    return terms.builtinOf(container, ...readFrom(0));
  };
}
