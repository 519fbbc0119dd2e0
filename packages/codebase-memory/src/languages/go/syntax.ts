import type { Syntax } from "../description.js";
import { declarationReaders } from "./declarations.js";
import { expressionReaders } from "./expressions.js";
import { functionReaders } from "./functions.js";
import { literalReaders } from "./literals.js";
import { platformsOf } from "./platforms.js";
import { statementReaders } from "./statements.js";
import { typeReaders } from "./types.js";

/** Matches `new` unless its argument is a type that no expression could be taken for. */
const NEW_OF_VALUE =
  /\bnew(?=\((?![*\w[\].]*(?:\b(?:chan|func|interface)\b|\bstruct\s*\{[^{}]*\}\))|\**(?:map)?\[[*\w[\].]*\)))/g;

export const goSyntax: Syntax = {
  readers: {
    ...declarationReaders,
    ...functionReaders,
    ...typeReaders,
    ...statementReaders,
    ...expressionReaders,
    ...literalReaders,
  },

  assignments: ["assignment_statement", "inc_statement", "dec_statement"],
  layout: {
    parenthesized_expression: "unwrap",
    parenthesized_type: "unwrap",
    var_spec_list: "unwrap",
    empty_statement: "skip",
    // The semicolons are the only sign of which clause of a `for` is empty.
    ";": (node) => (node.parent?.type === "for_clause" ? "keep" : "skip"),
    // `func f() (int)` is `func f() int`.
    parameter_list: (node) => (node.role === "result" ? "unwrap" : "keep"),
    parameter_declaration: (node) => (node.field("name") ? "keep" : "unwrap"),
    interpreted_string_literal: ({ text }) => ({ text }),
    raw_string_literal: ({ text }) => ({ text: /["\\\n]/.test(text) ? text : `"${text.slice(1, -1)}"` }),
    int_literal: ({ text }) => ({ text: text.toLowerCase() }),
    float_literal: ({ text }) => ({ text: text.toLowerCase() }),
  },

  // The grammar expects a type after `new`, which since Go 1.26 also takes a value.
  repair: (source) => source.replace(NEW_OF_VALUE, "NEW"),

  begin(root, build) {
    const clause = root.child("package_clause");
    build.packageName = clause?.first?.text;
    build.local(clause?.first);
    build.platforms = platformsOf(build.path, root.tree.source.slice(0, clause?.start ?? 0));
  },
};
