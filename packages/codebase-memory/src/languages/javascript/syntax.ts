import { mergeNamesakes } from "../../facts/namesakes.js";
import type { Syntax } from "../description.js";
import { assignmentReaders } from "./assignments.js";
import { callReaders } from "./calls.js";
import { classReaders } from "./classes.js";
import { declarationReaders } from "./declarations.js";
import { expressionReaders } from "./expressions.js";
import { flowReaders } from "./flow.js";
import { functionReaders } from "./functions.js";
import { preprocessTypeScript, repairTypeScript } from "./grammar-gaps.js";
import { jsxReaders } from "./jsx.js";
import { layout } from "./layout.js";
import { moduleReaders } from "./modules.js";
import { objectReaders } from "./objects.js";
import { typeReaders } from "./types.js";

/** One syntax serves JavaScript, TypeScript and JSX, because their grammars use the same names for nodes. */
export const javascriptSyntax: Syntax = {
  readers: {
    ...moduleReaders,
    ...declarationReaders,
    ...functionReaders,
    ...classReaders,
    ...objectReaders,
    ...expressionReaders,
    ...callReaders,
    ...assignmentReaders,
    ...flowReaders,
    ...typeReaders,
    ...jsxReaders,
    program(root, build) {
      build.readInside(root);
      mergeNamesakes(build);
    },
  },
  assignments: ["assignment_expression", "augmented_assignment_expression", "update_expression"],
  layout,
  preprocess: (source, grammar) => (grammar === "javascript" ? source : preprocessTypeScript(source)),
  repair: repairTypeScript,
  begin(root, build) {
    build.isEntryPoint = root.first?.type === "hash_bang_line";
  },
};
