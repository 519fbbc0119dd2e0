import { requirementOf } from "../package-spec.js";
import type { Recipe } from "./recipe.js";

export const VENV = "venv";
export const REPORT = "resolved.json";
export const PINS = "pinned.txt";

/** Python's arguments, for the plan and the install alike. The environment holds the tool alone, without a pip. */
export function pypiSteps({ spec, installScripts, mirror }: Recipe) {
  const pip = ["-m", "pip", "--python", VENV, "install"];
  const common = [
    installScripts ? "--prefer-binary" : "--only-binary=:all:",
    ...(mirror ? [`--index-url=${mirror}`] : []),
  ];
  return {
    create: ["-m", "venv", "--without-pip", VENV],
    resolve: [...pip, requirementOf(spec), "--dry-run", "--report", REPORT, ...common],
    unpack: [...pip, "--no-deps", "--requirement", PINS, ...common],
  };
}
