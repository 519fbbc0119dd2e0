import type { Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, builtinOf, elementOf, union, type Term } from "../../facts/terms.js";
import { readNamedClosure } from "./functions.js";
import { bindPattern } from "./patterns.js";

/** All branches have the same type, so only this many are needed to find it. */
const MAX_BRANCHES = 4;

const last: Reader = (node, build, expected) => build.read(node.children.at(-1), expected);

export const flowReaders: Readers = {
  unsafe_block: last,
  const_block: last,
  else_clause: last,
  async_block: (node, build) => builtinOf("Future", build.read(node.child("block"))),

  block: (node, build, expected) =>
    build.inScope("block", () => {
      const statements = node.children;
      const tail = statements.pop();
      build.readAll(statements);
      return build.read(tail, expected);
    }),

  expression_statement(node, build, expected) {
    const value = build.read(node.first, expected);
    return node.has(";") ? UNKNOWN : value;
  },

  let_declaration(node, build) {
    const typeNode = node.field("type");
    const type = build.read(typeNode);
    if (readNamedClosure(node, type, build)) return;
    const value = build.read(node.field("value"), type);
    build.read(node.field("alternative"));

    const isPartlyInferred = /\b_\b/.test(typeNode?.text ?? "");
    const held = !typeNode ? value : isPartlyInferred ? union([type, value]) : type;
    bindPattern(node.field("pattern"), held, build, node.end);
  },

  let_condition: (node, build) =>
    bindPattern(node.field("pattern"), build.read(node.field("value")), build, node.end),

  if_expression(node, build, expected) {
    const consequence = build.inScope("block", () => {
      build.read(node.field("condition"));
      return build.read(node.field("consequence"), expected);
    });
    return anyOf([consequence, build.read(node.field("alternative"), expected)]);
  },

  while_expression: (node, build) => build.inScope("block", () => build.readInside(node)),

  for_expression(node, build) {
    const element = elementOf(build.read(node.field("value")));
    build.inScope("block", () => {
      bindPattern(node.field("pattern"), element, build);
      build.read(node.field("body"));
    });
  },

  match_expression(node, build, expected) {
    const subject = build.read(node.field("value"));
    const results = node.field("body")?.children.map((arm) =>
      build.inScope("block", () => {
        const pattern = arm.field("pattern");
        bindPattern(pattern, subject, build);
        build.read(pattern?.field("condition"));
        return build.read(arm.field("value"), expected);
      }),
    );
    return anyOf(results ?? []);
  },
};

/** Several branches are combined, because a branch such as `None` does not show the whole type. */
function anyOf(branches: readonly Term[]): Term {
  return union(branches.filter((branch) => branch !== UNKNOWN).slice(0, MAX_BRANCHES));
}
