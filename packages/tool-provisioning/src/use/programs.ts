import { delimiter, join } from "node:path";
import type { Ecosystem } from "../package-spec.js";
import type { Plan } from "../plan/plan.js";
import { VENV } from "../plan/pypi-steps.js";
import { programsFolder } from "../system/python-layout.js";

/** What runs a script with the tool's packages within reach. */
export const INTERPRETERS = { npm: "node", pypi: "python" };

export function defaultProgram({ program, kind, package: spec }: Plan, programs: readonly string[]): string {
  const interpreter = INTERPRETERS[spec.ecosystem];
  if (kind === "library") return interpreter;
  const wanted = [program, spec.name.replace(/.*\//, "")].find((name) => name && programs.includes(name));
  return wanted ?? programs[0] ?? interpreter;
}

/** Where a tool's programs are, and the variables under which they find one another and their packages. */
export function runEnvironmentOf(ecosystem: Ecosystem, environment: string) {
  const modules = join(environment, "node_modules");
  const venv = join(environment, VENV);
  const folder = ecosystem === "npm" ? join(modules, ".bin") : programsFolder(venv);
  const own = ecosystem === "npm" ? { NODE_PATH: modules } : { VIRTUAL_ENV: venv, PYTHONHOME: undefined };
  return { folder, variables: { ...own, PATH: [folder, process.env.PATH].filter(Boolean).join(delimiter) } };
}
