// What a project's manifests say about it: what it is built with, and where it starts.
import { dependencyReader } from "@amk/core/manifests";
import { isTestFile } from "@amk/core/source";
import { FAMILIES } from "../../languages/catalog.js";
import type { Project } from "../../languages/description.js";
import type { EntryPoint } from "../../languages/descriptor.js";
import { fileNameOf } from "../../languages/paths.js";

export type ManifestReader = (project: Project) => { dependencies: string[]; entryPoints: EntryPoint[] };

const TOOLS = [...FAMILIES.map(({ tools = {} }) => tools), { Make: /^Makefile$/, Docker: /^Dockerfile/ }];

/** The tools whose files lie at or near the top of the project. */
export function toolsAmong(paths: readonly string[]): string[] {
  const names = paths.filter((path) => path.split("/").length <= 3).map(fileNameOf);
  return TOOLS.flatMap((tools) => Object.entries(tools))
    .filter(([, marker]) => names.some((name) => marker.test(name)))
    .map(([tool]) => tool);
}

export async function loadManifestReader(): Promise<ManifestReader> {
  const readers = await Promise.all(FAMILIES.flatMap(({ packages }) => packages?.() ?? []));
  return (project) => {
    const own = readers.map((read) => read(project));
    const ownNames = new Set(own.flatMap(({ names }) => names));
    const dependencies = [...project.paths]
      .flatMap((path) => runtimeDependencies(project, path))
      .filter((name) => !ownNames.has(name))
      .map((name) => name.replace(/^github\.com\//, ""));
    return { dependencies, entryPoints: own.flatMap(({ entryPoints }) => entryPoints) };
  };
}

function runtimeDependencies(project: Project, path: string): string[] {
  const read = dependencyReader(path);
  if (!read || isTestFile(path)) return [];
  try {
    return read(project.read(path) ?? "").flatMap(({ name, isRuntime }) => (isRuntime ? name : []));
  } catch {
    // The map does without a manifest that its own tools could not read either.
    return [];
  }
}
