import type { Project } from "../../languages/description.js";
import { inPackageWith } from "../packages.js";

/** The path that a `+server` file serves. */
export function endpointOf(path: string, project: Project): string | undefined {
  return /\/\+server\.[jt]s$/.test(path) ? routeOf(path, project) : undefined;
}

export function pageOf(path: string, project: Project): string | undefined {
  return /\/\+page(@[^/]*)?\.svelte$/.test(path) ? routeOf(path, project) : undefined;
}

/** A folder in parentheses only groups files. */
function routeOf(path: string, project: Project): string | undefined {
  const own = inPackageWith(/"@sveltejs\/kit"\s*:/, path, project)?.own ?? "";
  return own.startsWith("src/routes/")
    ? own.slice("src/routes".length, own.lastIndexOf("/")).replace(/\/\([^/]*\)/g, "")
    : undefined;
}
