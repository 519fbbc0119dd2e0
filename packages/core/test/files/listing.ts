import { listProjectFiles } from "@amk/core/files";

export const empty = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, ""]));

/** The listed paths, without the ignore files themselves. */
export async function listed(root: string) {
  const { files } = await listProjectFiles(root);
  return files.map(({ path }) => path).filter((path) => !/(^|\/)\.(git|agent)ignore$/.test(path));
}

/** The reason for each excluded path. */
export async function reasons(root: string) {
  const { excluded } = await listProjectFiles(root);
  return Object.fromEntries(excluded.map(({ path, reason }) => [path, reason]));
}
