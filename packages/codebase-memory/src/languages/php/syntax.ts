import type { Syntax } from "../description.js";
import { classReaders } from "./classes.js";
import { expressionReaders } from "./expressions.js";
import { functionReaders } from "./functions.js";
import { importReaders } from "./imports.js";
import { layout } from "./layout.js";
import { memberReaders } from "./members.js";
import { statementReaders } from "./statements.js";

export const phpSyntax: Syntax = {
  readers: {
    ...importReaders,
    ...classReaders,
    ...memberReaders,
    ...functionReaders,
    ...statementReaders,
    ...expressionReaders,
  },
  assignments: [
    "assignment_expression",
    "reference_assignment_expression",
    "augmented_assignment_expression",
    "update_expression",
  ],
  layout,
  begin(root, build) {
    build.isEntryPoint =
      root.tree.source.startsWith("#!") || /(^|\/)(public|web)\/index\.php$/.test(build.path);
  },
};
