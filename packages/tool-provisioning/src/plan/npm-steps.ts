import { requirementOf } from "../package-spec.js";
import type { Recipe } from "./recipe.js";

// Without the second flag, npm 12 skips every script that its own allow list lacks, and still reports success.
// The user approved scripts for the tool's whole tree. An npm that does not know the flag runs them anyway.
const SCRIPTS_ON = ["--ignore-scripts=false", "--dangerously-allow-all-scripts"];

/** npm's arguments, for the plan and the install alike. Approved scripts wait until the tree has been judged. */
export function npmSteps({ spec, installScripts, mirror }: Recipe) {
  // `--no-workspaces` stops npm from looking in the folders above for a project to add the package to.
  const common = ["--no-workspaces", ...(mirror ? [`--registry=${mirror}`] : [])];
  return {
    resolve: ["install", requirementOf(spec), "--package-lock-only", "--ignore-scripts", ...common],
    unpack: ["ci", "--ignore-scripts", ...common],
    runScripts: installScripts ? ["rebuild", ...SCRIPTS_ON, ...common] : undefined,
  };
}
