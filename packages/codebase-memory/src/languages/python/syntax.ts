import type { Syntax } from "../description.js";
import { assignmentReaders } from "./assignments.js";
import { definitionReaders } from "./definitions.js";
import { expressionReaders } from "./expressions.js";
import { flowReaders } from "./flow.js";
import { importReaders } from "./imports.js";
import { layout } from "./layout.js";
import { patternReaders } from "./patterns.js";

export const pythonSyntax: Syntax = {
  readers: {
    ...importReaders,
    ...definitionReaders,
    ...assignmentReaders,
    ...flowReaders,
    ...patternReaders,
    ...expressionReaders,
  },
  assignments: ["augmented_assignment"],
  layout,
  begin(root, build) {
    const guardsMain = (condition = "") => /^__name__\s*==\s*.__main__.$/.test(condition);
    build.isEntryPoint =
      build.path.endsWith("__main__.py") ||
      root.children.some((node) => node.type === "if_statement" && guardsMain(node.field("condition")?.text));
  },
};
