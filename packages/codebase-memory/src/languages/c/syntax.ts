import { blank } from "../blank.js";
import type { Syntax } from "../description.js";
import { blankAnnotations } from "./annotations.js";
import { chooseBranches } from "./conditionals.js";
import { declarationReaders } from "./declarations.js";
import { directiveReaders } from "./directives.js";
import { expressionReaders } from "./expressions.js";
import { functionReaders } from "./functions.js";
import { initializerReaders } from "./initializers.js";
import { platformsOf } from "./platforms.js";
import { SourceEditor, tokenize, type Token } from "./tokens.js";
import { typeReaders } from "./types.js";

const CONTROLS = /^(if|for|while|do)_statement$|^(else_clause|for_range_loop)$/;

/** CUDA's qualifiers, and the grid in a kernel's call. */
const CUDA =
  /\b__(?:global|device|host|shared|constant|managed|grid_constant|forceinline|noinline|restrict)__\b|\b__(?:launch_bounds|align|cluster_dims)__\((?:[^()]|\([^()]*\))*\)|<<\s?<[^;{}]{1,400}?>\s?>\s?>(?=\s*\()/g;
/** The arguments after the name in `SYSCALL_DEFINE1(close, int, fd) {`, which need not be valid parameters. */
const LATER_ARGUMENTS = /,(?<=^[A-Z][A-Z\d_]{2,80}\(\w{1,80},)[^;{}()]{0,600}(?=\)\s*\{)/gm;

/** The grammar of C++ extends that of C, so one set of readers serves both. */
export const cSyntax: Syntax = {
  readers: {
    ...directiveReaders,
    ...declarationReaders,
    ...functionReaders,
    ...typeReaders,
    ...expressionReaders,
    ...initializerReaders,
  },

  assignments: ["assignment_expression", "update_expression"],
  layout: {
    "{": "skip",
    "}": "skip",
    parenthesized_expression: "unwrap",
    // In a `for`, the semicolons show which clause is empty.
    ";": ({ parent }) => (parent?.type === "for_statement" ? "keep" : "skip"),
    // clang-format can add or remove the braces around a lone statement, and break a long string in two.
    compound_statement: ({ parent, children }) =>
      children.length === 1 && CONTROLS.test(parent?.type ?? "") ? "unwrap" : "keep",
    string_literal: ({ text }) => ({ text }),
    concatenated_string: ({ children }) => ({
      text: children
        .map(({ text }) => text)
        .join("\n")
        .replaceAll('"\n"', ""),
    }),
    number_literal: ({ text }) => ({ text: text.toLowerCase().replaceAll("'", "") }),
    preproc_arg: ({ text }) => ({
      text: tokenize(text.replace(/\\\r?\n/g, "").replaceAll("#", "@"))
        .map((token) => token.text)
        .join(" "),
    }),
  },

  preprocess,
  needsPreprocessing: true,
  // A header's name does not show that it is CUDA.
  repair: (source) => source.replace(CUDA, blank).replace(LATER_ARGUMENTS, blank),

  begin(_, build) {
    build.platforms = platformsOf(build.path);
  },
};

export const cudaSyntax: Syntax = {
  ...cSyntax,
  preprocess: (source) => preprocess(source.replace(CUDA, blank)),
};

function preprocess(source: string): string {
  const editor = new SourceEditor(source);
  const tokens = tokenize(source);
  for (const token of tokens) blankCommentsInMacro(token, editor);
  blankAnnotations(chooseBranches(tokens, editor), editor);
  return editor.toString();
}

/** The grammar ends a macro's replacement at its first comment, and sees comments within its strings too. */
function blankCommentsInMacro(token: Token, editor: SourceEditor): void {
  if (!token.text.includes("/*") || !/^#\s*define\b/.test(token.text)) return;
  const blanked = token.text.replace(/"(?:\\.|[^"\\\n])*"|\/\*[^]*?\*\/(?=\s*\S)/g, (text) =>
    text.startsWith('"') ? text.replaceAll("/*", "  ") : " ".repeat(text.length),
  );
  editor.replace(token, blanked);
}
