import type { Syntax } from "../description.js";
import { withoutSpaces } from "../jvm/names.js";
import { callReaders } from "./calls.js";
import { classReaders } from "./classes.js";
import { expressionReaders } from "./expressions.js";
import { preprocessKotlin, repairKotlin } from "./grammar-gaps.js";
import { memberReaders } from "./members.js";
import { readImport } from "./names.js";
import { typeReaders } from "./types.js";

export const kotlinSyntax: Syntax = {
  readers: {
    ...classReaders,
    ...memberReaders,
    ...typeReaders,
    ...callReaders,
    ...expressionReaders,

    package_header(node, build) {
      build.packageName = withoutSpaces(node.child("identifier"));
      for (const part of node.child("identifier")?.children ?? []) build.local(part);
    },
    import_header(node, build) {
      const name = withoutSpaces(node.child("identifier")) + (node.has("wildcard_import") ? ".*" : "");
      readImport(name, node.child("import_alias")?.first?.text, node, node.child("identifier"), build);
    },
  },

  preprocess: preprocessKotlin,
  repair: repairKotlin,

  assignments: ["assignment", "prefix_expression", "postfix_expression"],
  layout: {
    parenthesized_expression: "unwrap",
    // The grammar hides `?` and the text of some tokens, and preprocessing hides delegates and `..<`.
    nullable_type: (node) => ({ text: withoutSpaces(node) }),
    character_literal: ({ text }) => ({ text }),
    delegation_specifier: ({ text, end, tree }) => {
      const delegate = /^ by [^{\n]*/.exec(tree.source.slice(end, end + 200))?.[0];
      return delegate ? { text: `${text}${delegate}`.replace(/\s/g, "") } : "keep";
    },
    range_expression: (node) => (node.text.includes("..<") ? { type: "open_range" } : "keep"),
  },
};
