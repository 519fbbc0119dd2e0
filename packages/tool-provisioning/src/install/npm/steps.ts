import { requirementOf } from "../../package-spec.js";
import type { Recipe } from "../job.js";

/** npm's arguments, for the plan and the install alike. Approved scripts wait until the tree has been judged. */
export function npmSteps({ spec, installScripts, mirror }: Recipe) {
  // `--no-workspaces` stops npm from looking in the folders above for a project to add the package to.
  const common = ["--no-workspaces", ...(mirror ? [`--registry=${mirror}`] : [])];
  return {
    resolve: ["install", requirementOf(spec), "--package-lock-only", "--ignore-scripts", ...common],
    unpack: ["ci", "--ignore-scripts", ...common],
    runScripts: installScripts ? ["rebuild", "--ignore-scripts=false", ...common] : undefined,
  };
}
