import type { Project } from "../../languages/description.js";
import { folderOf, foldersUpFrom, joinPath } from "../../languages/paths.js";

const ROUTE_FILE = /^(?:src\/)?(?:app\/(?<folder>(?:.*\/)?)(?<kind>page|route)|pages\/(?<page>.*))\.[jt]sx?$/;

/** The route that a file's place gives it, in a package that depends on Next.js. */
export function placeOf(path: string, project: Project) {
  if (!/(^|\/)(app|pages)\//.test(path) || path.endsWith(".d.ts")) return undefined;
  const root = foldersUpFrom(folderOf(path)).find((folder) =>
    project.paths.has(joinPath(folder, "package.json")),
  );
  const { folder, kind, page } = ROUTE_FILE.exec(root ? path.slice(root.length + 1) : path)?.groups ?? {};
  const segments = (folder ?? page?.replace(/(^|\/)index$/, ""))?.split("/");
  if (root === undefined || !segments) return undefined;
  if (!/"next"\s*:/.test(project.read(joinPath(root, "package.json")) ?? "")) return undefined;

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
