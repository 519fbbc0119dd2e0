import type { Project } from "../../languages/description.js";
import { inPackageWith } from "../packages.js";

/** The path that a `+server` file serves. A folder in parentheses only groups files. */
export function endpointOf(path: string, project: Project): string | undefined {
  if (!/\/\+server\.[jt]s$/.test(path)) return undefined;
  const own = inPackageWith(/"@sveltejs\/kit"\s*:/, path, project)?.own ?? "";
  return /^src\/routes(\/.*)?\/\+server/.test(own)
    ? own.slice("src/routes".length, own.lastIndexOf("/")).replace(/\/\([^/]*\)/g, "")
    : undefined;
}
