import { statSync } from "node:fs";

/** Changes whenever the file at `path` does, or another takes its place. Empty if there is none. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}
