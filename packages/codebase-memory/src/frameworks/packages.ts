import type { Project } from "../languages/description.js";
import { folderOf, foldersUpFrom, joinPath } from "../languages/paths.js";

/** The folder of a file's npm package and the file's path in it, if the package has a dependency that matches. */
export function inPackageWith(
  dependency: RegExp,
  path: string,
  project: Project,
): { root: string; own: string } | undefined {
  const root = foldersUpFrom(folderOf(path)).find((folder) =>
    project.paths.has(joinPath(folder, "package.json")),
  );
  if (root === undefined || !dependency.test(project.read(joinPath(root, "package.json")) ?? ""))
    return undefined;
  return { root, own: root ? path.slice(root.length + 1) : path };
}
