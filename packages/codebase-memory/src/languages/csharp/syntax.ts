import type { Syntax } from "../description.js";
import { classReaders } from "./classes.js";
import { withFirstBranches } from "./conditionals.js";
import { expressionReaders } from "./expressions.js";
import { initializerReaders } from "./initializers.js";
import { memberReaders } from "./members.js";
import { enterNamespace, namespaceReaders } from "./namespaces.js";
import { statementReaders } from "./statements.js";

export const csharpSyntax: Syntax = {
  readers: {
    ...namespaceReaders,
    ...classReaders,
    ...memberReaders,
    ...statementReaders,
    ...expressionReaders,
    ...initializerReaders,
  },
  begin: enterNamespace,
  salvage: withFirstBranches,
  assignments: ["assignment_expression", "prefix_unary_expression", "postfix_unary_expression"],
  layout: {
    parenthesized_expression: "unwrap",
    // The grammar has no node for the format, so its text is used.
    interpolation_format_clause: ({ text }) => ({ text }),
    // Semicolons show which clause of a `for` is empty, and commas show how many dimensions an array has.
    ";": (node) => (node.parent?.type === "for_statement" ? "keep" : "skip"),
    ",": (node) => (node.parent?.type === "array_rank_specifier" ? "keep" : "skip"),
  },
};
