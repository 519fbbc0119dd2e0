import { readdirSync } from "node:fs";
import { join } from "node:path";

/** The JSON and JSON Lines files in `folder`, and in folders up to `depth` below it. Links are not followed. */
export function transcriptsIn(folder: string, depth: number): string[] {
  return entriesIn(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return depth > 0 ? transcriptsIn(path, depth - 1) : [];
    return entry.isFile() && /\.jsonl(?:\.zst)?$|^session-.*\.json$/.test(entry.name) ? [path] : [];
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
