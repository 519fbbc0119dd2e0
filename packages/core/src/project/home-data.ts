import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { amkHome, ensurePrivateFolder, PRIVATE_FOLDERS } from "./layout.js";
import { assertNoLinks } from "../paths.js";
import { digest } from "../sha256.js";
import { replaceFile } from "./replace-file.js";
import { readSmallFile } from "./worktree.js";

// Private data in `$AMK_HOME` is filed under its project's path. So that it can follow a project that moves, both
// sides keep a file with the same random token.

const DATA = "data";
const OWNER = "owner";

/** A folder name that stands for a path: readable, short and unique. */
export function folderNameFor(path: string): string {
  return `${basename(path).slice(0, 40)}-${digest(path)}`;
}

/** Where a project's private data lies in `$AMK_HOME`, relative to it. */
export const homeDataPath = (root: string): string => `${DATA}/${folderNameFor(root)}`;

export const hasHomeData = (): boolean => existsSync(join(amkHome(), DATA));

/** Records, in the project and beside its data, that they belong together. */
export function tieToProject(root: string): void {
  const owner = join(amkHome(), homeDataPath(root), OWNER);
  const token = readOwner(owner)?.token ?? crypto.randomUUID();
  if (!existsSync(owner)) replaceFile(owner, `${token}\n${root}`);
  const name = folderNameFor(root);
  if (tokenIn(root, name) === token) return;
  try {
    replaceFile(join(ensurePrivateFolder(root, PRIVATE_FOLDERS.origin), name), token);
  } catch {
    // The project is read-only. Its data is still found by its path.
  }
}

/** The data that this project left in `$AMK_HOME` under earlier paths. A copy of a project takes none. */
export function earlierHomeDataPaths(root: string): string[] {
  const origins = join(root, PRIVATE_FOLDERS.origin);
  if (!existsSync(origins)) return [];
  assertNoLinks(root, PRIVATE_FOLDERS.origin);
  return readdirSync(origins).flatMap((name) => {
    const owner = readOwner(join(amkHome(), DATA, name, OWNER));
    const hasMoved =
      owner && tokenIn(root, name) === owner.token && tokenIn(owner.root, name) !== owner.token;
    return hasMoved ? [`${DATA}/${name}`] : [];
  });
}

const tokenIn = (root: string, name: string) => readSmallFile(join(root, PRIVATE_FOLDERS.origin, name));

function readOwner(file: string): { token: string; root: string } | undefined {
  const [token, ...root] = readSmallFile(file)?.split("\n") ?? [];
  return token ? { token, root: root.join("\n") } : undefined;
}
