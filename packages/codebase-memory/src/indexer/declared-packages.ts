import { dependencyReader } from "@amk/core/manifests";
import type { Project } from "../languages/description.js";

/** A version that points into the repository. npm and Yarn write `*` for a package of the workspace. */
const OWN_PACKAGE = /^((workspace|file|link|portal):|\*$)/;

/** The names of the dependencies that any of the project's manifests lists. */
export function declaredPackages(project: Project): Set<string> {
  const names = new Set<string>();
  for (const path of project.paths) {
    const read = dependencyReader(path);
    try {
      for (const { name, version } of read?.(project.read(path) ?? "") ?? [])
        if (!OWN_PACKAGE.test(version ?? "")) names.add(name);
    } catch {
      // A broken manifest declares nothing, so names that are imported through it stay possible uses.
    }
  }
  return names;
}
