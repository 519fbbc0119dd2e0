import type { Treatment } from "../../syntax/fingerprint.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import type { Syntax } from "../description.js";
import { expressionReaders } from "./expressions.js";
import { flowReaders } from "./flow.js";
import { functionReaders } from "./functions.js";
import { implReaders } from "./impls.js";
import { preprocessItemMacros } from "./item-macros.js";
import { itemReaders } from "./items.js";
import { macroReaders } from "./macros.js";
import { beginModule, moduleReaders, readItems } from "./modules.js";
import { typeReaders } from "./types.js";

const JUMP = /^(return|break|continue)_expression$/;

export const rustSyntax: Syntax = {
  readers: {
    ...moduleReaders,
    ...itemReaders,
    ...implReaders,
    ...functionReaders,
    ...typeReaders,
    ...flowReaders,
    ...expressionReaders,
    ...macroReaders,
    source_file: readItems,
  },

  assignments: ["assignment_expression", "compound_assignment_expr"],
  layout: {
    "{": "skip",
    "}": "skip",
    parenthesized_expression: "unwrap",
    empty_statement: "skip",
    // The semicolon is the only difference between `[a; 2]` and `[a, 2]`.
    ";": ({ parent }) =>
      parent?.type === "array_expression" || parent?.type === "token_tree" ? "keep" : "skip",
    // A semicolon matters because it discards a value. After `return`, `break` or `continue`, there is no value.
    expression_statement: (node) => (node.has(";") && !JUMP.test(node.first?.type ?? "") ? "keep" : "unwrap"),
    block: blockLayout,
    or_pattern: "unwrap",
    "|": ({ parent }) => (parent?.type === "or_pattern" ? "skip" : "keep"),
    extern_modifier: ({ first }) => ({ text: `extern ${first?.text ?? '"C"'}` }),
  },

  preprocess: preprocessItemMacros,
  begin: (root, build) => beginModule(build.import("super", root, { isTentative: true }), build),
};

/** rustfmt adds or drops the braces around a lone expression in a closure or a match arm, depending on its length. */
function blockLayout({ parent, children }: SyntaxNode): Treatment {
  const isBody = parent?.type === "closure_expression" || parent?.type === "match_arm";
  return isBody && children.length === 1 ? "unwrap" : "keep";
}
