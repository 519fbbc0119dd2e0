import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export const MEGABYTE = 2 ** 20;

/** The bytes of every file under `folder`. */
export function folderBytes(folder: string): number {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((bytes, { parentPath, name }) => bytes + statSync(join(parentPath, name)).size, 0);
}
