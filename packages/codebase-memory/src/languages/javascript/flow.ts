import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { EXTERNAL, UNKNOWN, elementOf, union } from "../../facts/terms.js";
import type { Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { assume, assumeTag, exits } from "./narrowing.js";
import { assignName, bindLocal, destructure } from "./patterns.js";

const block: Reader = (node, build) =>
  build.inScope("block", () => build.inBlock(node, () => build.readInside(node)));

export const flowReaders: Readers = {
  statement_block: block,
  for_statement: block,
  switch_body(node, build) {
    const subject = node.parent?.field("value")?.first;
    // The tags with which a case can be reached: its own, and those of the cases that fall through to it.
    let tags: (SyntaxNode | undefined)[] = [];
    build.inScope("block", () => {
      for (const branch of node.children) {
        tags.push(branch.field("value"));
        assumeTag(subject, tags, true, branch.start, branch.end, build);
        build.inBlock(branch, () => build.readInside(branch));
        if (exits(branch.fields("body").at(-1))) tags = [];
      }
    });
  },
  statement_identifier: (node, build) => build.local(node),

  for_in_statement(node, build) {
    const collection = build.read(node.field("right"));
    const element = node.field("operator")?.type === "of" ? elementOf(collection) : EXTERNAL;
    build.inScope("block", () => {
      destructure(node.field("left"), element, build, (name, part) => {
        if (node.field("kind")) bindLocal(name, part, build);
        else assignName(name, part, name.end, build);
      });
      build.read(node.field("body"));
    });
  },

  catch_clause(node, build) {
    build.inScope("block", () => {
      destructure(node.field("parameter"), UNKNOWN, build, (name) => bindLocal(name, UNKNOWN, build));
      build.read(node.field("body"));
    });
  },

  if_statement(node, build) {
    readBranches(node, UNKNOWN, build);
    if (exits(node.field("consequence")))
      assume(node.field("condition"), false, node.end, build.blockEnd, build);
  },

  ternary_expression: (node, build, expected) => readBranches(node, expected, build),

  binary_expression(node, build, expected) {
    const operator = node.field("operator")?.type;
    if (operator !== "&&" && operator !== "||" && operator !== "??")
      return build.readInside(node) ?? EXTERNAL;

    const [left, right] = [node.field("left"), node.field("right")];
    const leftValue = build.read(left, expected);
    if (right && operator !== "??") assume(left, operator === "&&", right.start, right.end, build);
    // A fallback is expected to be like the value that it stands in for.
    const isFallback = operator !== "&&" && expected === UNKNOWN && right?.type === "object";
    const rightValue = build.read(right, isFallback ? leftValue : expected);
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
