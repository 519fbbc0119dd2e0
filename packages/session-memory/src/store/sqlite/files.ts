import { statSync } from "node:fs";
import { damaged } from "./faults.js";

export function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

/** SQLite would take such a file for a new database, and delete the log that holds what is left of the old one. */
export function assertNotEmptied(path: string): void {
  if (sizeOf(`${path}-wal`) > 0 && sizeOf(path) === 0) throw damaged(path, "it is empty, but its log is not");
}
