import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { EXTERNAL, UNKNOWN, construct, elementOf, first, guard, member, union } from "../../facts/terms.js";
import type { Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { destructure } from "./patterns.js";

const block: Reader = (node, build) =>
  build.inScope("block", () => build.inBlock(node, () => build.readInside(node)));

const EXITS = new Set(["return_statement", "throw_statement", "continue_statement", "break_statement"]);

export const flowReaders: Readers = {
  statement_block: block,
  for_statement: block,
  switch_body: block,

  for_in_statement(node, build) {
    const collection = build.read(node.field("right"));
    const element = node.field("operator")?.type === "of" ? elementOf(collection) : EXTERNAL;
    build.inScope("block", () => {
      destructure(node.field("left"), element, build, (name, part) => build.scope.bind(name.text, part));
      build.read(node.field("body"));
    });
  },

  catch_clause(node, build) {
    build.inScope("block", () => {
      destructure(node.field("parameter"), UNKNOWN, build, (name) => build.scope.bind(name.text, UNKNOWN));
      build.read(node.field("body"));
    });
  },

  if_statement(node, build) {
    const consequence = node.field("consequence");
    readBranches(node, UNKNOWN, build);
    const last = consequence?.type === "statement_block" ? consequence.children.at(-1) : consequence;
    if (EXITS.has(last?.type ?? "")) assume(node.field("condition"), false, node.end, build.blockEnd, build);
  },

  ternary_expression: (node, build, expected) => readBranches(node, expected, build),

  binary_expression(node, build, expected) {
    const operator = node.field("operator")?.type;
    if (operator !== "&&" && operator !== "||" && operator !== "??")
      return build.readInside(node) ?? EXTERNAL;

    const [left, right] = [node.field("left"), node.field("right")];
    const leftValue = build.read(left, expected);
    if (right && operator !== "??") assume(left, operator === "&&", right.start, right.end, build);
    const rightValue = build.read(right, expected);
    return operator === "&&" ? rightValue : union([leftValue, rightValue]);
  },
};

function readBranches(node: SyntaxNode, expected: Term, build: FactsBuilder): Term {
  const condition = node.field("condition");
  build.read(condition);

  const readBranch = (branch: SyntaxNode | undefined, holds: boolean) => {
    if (branch) assume(condition, holds, branch.start, branch.end, build);
    return build.read(branch, expected);
  };
  return union([readBranch(node.field("consequence"), true), readBranch(node.field("alternative"), false)]);
}

/** Narrows the variables that a condition tests, for the stretch in which it is known to hold or to fail. */
function assume(
  test: SyntaxNode | undefined,
  holds: boolean,
  from: number,
  until: number,
  build: FactsBuilder,
): void {
  const operator = test?.field("operator")?.type;
  const narrow = (subject: SyntaxNode | undefined, type: Term | undefined) => {
    if (subject?.type === "identifier" && type) build.narrow(subject.text, type, from, until);
  };

  if (test?.type === "parenthesized_expression") assume(test.first, holds, from, until, build);
  else if (operator === "!") assume(test?.field("argument"), !holds, from, until, build);
  else if (operator === (holds ? "&&" : "||")) {
    for (const side of test?.children ?? []) assume(side, holds, from, until, build);
  } else if (holds && operator === "instanceof") {
    const type = dottedName(test?.field("right"), build);
    narrow(test?.field("left"), type && construct(type));
  } else if (holds && test?.type === "call_expression") {
    const predicate = dottedName(test.field("function"), build);
    const subject = test.field("arguments")?.first;
    narrow(subject, predicate && subject && first(guard(predicate), build.name(subject)));
  }
}

/** What `a` or `a.b.c` names, without recording a second use of it. */
function dottedName(node: SyntaxNode | undefined, build: FactsBuilder): Term | undefined {
  if (node?.type === "identifier") return build.name(node);
  const owner = node?.type === "member_expression" ? dottedName(node.field("object"), build) : undefined;
  return owner && member(owner, node?.field("property")?.text ?? "");
}
