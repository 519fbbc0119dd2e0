import type { Project } from "../../languages/description.js";
import { inPackageWith } from "../packages.js";

const ROUTE_FILE = /^(?:src\/)?(?:app\/(?<folder>(?:.*\/)?)(?<kind>page|route)|pages\/(?<page>.*))\.[jt]sx?$/;

/** The route that a file's place gives it, in a package that depends on Next.js. */
export function placeOf(path: string, project: Project) {
  if (!/(^|\/)(app|pages)\//.test(path) || path.endsWith(".d.ts")) return undefined;
  const { root, own = "" } = inPackageWith(/"next"\s*:/, path, project) ?? {};
  const { folder, kind, page } = ROUTE_FILE.exec(own)?.groups ?? {};
  const segments = (folder ?? page?.replace(/(^|\/)index$/, ""))?.split("/");
  if (root === undefined || !segments) return undefined;

  if (page !== undefined) {
    if (/^_(app|document|error)$/.test(page)) return undefined;
    return { root, path: segments.join("/"), kind: page.startsWith("api/") ? "api" : "page" };
  }
  // Private folders are no routes, and an intercepting route shows another's path.
  if (segments.some((segment) => /^(_|\(\.)/.test(segment))) return undefined;
  return {
    root,
    kind,
    path: segments
      .filter((segment) => !/^(\(.*\)$|@)/.test(segment))
      .join("/")
      .replaceAll("%5F", "_"),
  };
}
