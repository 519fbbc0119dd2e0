import type { Project } from "../../languages/description.js";
import { inPackageWith } from "../packages.js";

const HANDLER_FILE =
  /^(?:src\/)?server\/(?:routes\/|(?=api\/))(.*?)(?:\.(get|post|put|patch|delete|head|options))?\.[cm]?[jt]s$/;

/** The route that a file's place gives it, in a package that depends on Nuxt or Nitro. */
export function routeOf(path: string, project: Project): { path: string; method?: string } | undefined {
  if (!/(^|\/)server\/(api|routes)\//.test(path) || path.endsWith(".d.ts")) return undefined;
  const own = inPackageWith(/"(nuxt|nitro|nitropack)"\s*:/, path, project)?.own ?? "";
  const [, name, method] = HANDLER_FILE.exec(own) ?? [];
  return name === undefined
    ? undefined
    : { path: name.replace(/(^|\/)(index$|\([^/]*\)(?=\/))/g, ""), method };
}
