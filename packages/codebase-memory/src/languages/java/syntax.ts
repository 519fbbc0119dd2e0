import type { Syntax } from "../description.js";
import { withoutSpaces } from "../jvm/names.js";
import { annotationReaders } from "./annotations.js";
import { classReaders } from "./classes.js";
import { expressionReaders } from "./expressions.js";
import { memberReaders } from "./members.js";
import { readImport } from "./names.js";
import { switchReaders } from "./switches.js";
import { readQualifiers, typeReaders } from "./types.js";

export const javaSyntax: Syntax = {
  readers: {
    ...annotationReaders,
    ...classReaders,
    ...switchReaders,
    ...memberReaders,
    ...typeReaders,
    ...expressionReaders,

    package_declaration(node, build) {
      const name = node.children.at(-1);
      build.packageName = withoutSpaces(name);
      build.readAll(node.children.slice(0, -1));
      for (let part = name; part; part = part.field("scope")) build.local(part.field("name") ?? part);
    },
    import_declaration(node, build) {
      readQualifiers(node.has("asterisk") ? node.first : node.first?.field("scope"), "import", build);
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
    // The semicolons are the only sign of which clause of a `for` is empty.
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
