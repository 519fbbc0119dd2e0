import { isTestFile } from "@amk/core/source";
import { parse as parseToml } from "smol-toml";
import * as v from "valibot";
import type { Project } from "../description.js";
import type { OwnPackages } from "../descriptor.js";
import { fileNameOf } from "../paths.js";

const section = v.optional(v.object({ scripts: v.fallback(v.record(v.string(), v.string()), {}) }));
const pyprojectSchema = v.object({ project: section, tool: v.optional(v.object({ poetry: section })) });

export function ownPackages(project: Project): OwnPackages {
  const entryPoints = [...project.paths]
    .filter((path) => fileNameOf(path) === "pyproject.toml" && !isTestFile(path))
    .flatMap((path) => Object.entries(scriptsIn(project.read(path) ?? "")))
    .map(([name, path]) => ({ path, role: `command ${name}` }));
  return { names: [], entryPoints };
}

function scriptsIn(text: string): Record<string, string> {
  try {
    const { project, tool } = v.parse(pyprojectSchema, parseToml(text));
    return { ...project?.scripts, ...tool?.poetry?.scripts };
  } catch {
    // Python's own tools cannot read a broken manifest either, so it is left out.
    return {};
  }
}
