import type { Syntax } from "../description.js";
import { withoutSpaces } from "../jvm/names.js";
import { classReaders } from "./classes.js";
import { expressionReaders } from "./expressions.js";
import { memberReaders } from "./members.js";
import { readImport } from "./names.js";
import { typeReaders } from "./types.js";

export const javaSyntax: Syntax = {
  readers: {
    ...classReaders,
    ...memberReaders,
    ...typeReaders,
    ...expressionReaders,

    package_declaration(node, build) {
      build.packageName = withoutSpaces(node.children.at(-1));
    },
    import_declaration(node, build) {
      readImport(
        withoutSpaces(node.first) + (node.has("asterisk") ? ".*" : ""),
        undefined,
        node,
        node.first,
        build,
      );
    },
  },

  assignments: ["assignment_expression", "update_expression"],
  layout: {
    parenthesized_expression: "unwrap",
    // `x -> …` is `(x) -> …`.
    inferred_parameters: "unwrap",
    // Only these say which clause of a `for` is the empty one.
    ";": (node) => (node.parent?.type === "for_statement" ? "keep" : "skip"),
    // A formatter moves a text block's margin, which is not part of the text.
    string_literal: ({ text }) => ({ text: text.startsWith('"""') ? withoutMargin(text) : text }),
  },
};

function withoutMargin(block: string): string {
  const lines = block.split("\n").slice(1);
  const margins = lines.filter((line) => line.trim() !== "").map((line) => line.search(/\S/));
  const margin = margins.reduce((least, each) => Math.min(least, each), Infinity);
  return lines.map((line) => line.slice(margin)).join("\n");
}
