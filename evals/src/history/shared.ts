import { AmkError } from "@amk/core";

export function requireFolders(folders: readonly string[], help: string): void {
  if (folders.length === 0) throw new AmkError("bad_usage", "Name a folder.", { hint: help, kind: "usage" });
}

export function percent(part: number, whole: number): string {
  return whole === 0 ? "none" : `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
}
