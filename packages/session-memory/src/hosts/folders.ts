import { readdirSync } from "node:fs";
import { join } from "node:path";

/** The JSON and JSON Lines files in `folder`, and in folders up to `depth` below it. */
export function transcriptsIn(folder: string, depth: number): string[] {
  return filesIn(folder, depth, (name) => /\.jsonl(?:\.zst)?$|^session-.*\.json$/.test(name));
}

/** Links are not followed. */
export function filesIn(folder: string, depth: number, isWanted: (name: string) => boolean): string[] {
  return entriesIn(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return depth > 0 ? filesIn(path, depth - 1, isWanted) : [];
    return entry.isFile() && isWanted(entry.name) ? [path] : [];
  });
}

export const namesIn = (folder: string) => entriesIn(folder).map(({ name }) => name);

function entriesIn(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return []; // Most users have only one of the hosts.
  }
}
