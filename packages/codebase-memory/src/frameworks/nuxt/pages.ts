import type { Project } from "../../languages/description.js";
import { inPackageWith } from "../packages.js";

/** The path of the page that a file is, in a package that depends on Nuxt. */
export function pageOf(path: string, project: Project): string | undefined {
  if (!/(^|\/)pages\/.*\.vue$/.test(path)) return undefined;
  const own = inPackageWith(/"nuxt"\s*:/, path, project)?.own ?? "";
  const name = /^(?:src\/|app\/)?pages\/(.*)\.vue$/.exec(own)?.[1];
  // Nuxt 2 writes a parameter as `_id`.
  return name?.replace(/(^|\/)(index$|\([^/]*\)(?=\/))/g, "").replace(/(?<=^|\/)_(\w+)/g, ":$1");
}
