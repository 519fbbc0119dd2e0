import type { LoggedCommit } from "../history/log.js";

const WINDOW = 20;
const MIN_COMMITS = 3;

/** For each other file, its share of the latest commits that modified this one. `undefined` if those are too few. */
export function habitsOf(path: string, commits: readonly LoggedCommit[]): Map<string, number> | undefined {
  const own = commits
    .filter(({ files }) => files.some((file) => file.path === path && file.status === "modified"))
    .slice(0, WINDOW);
  if (own.length < MIN_COMMITS) return undefined;
  const counts = new Map<string, number>();
  for (const file of own.flatMap(({ files }) => files))
    counts.set(file.path, (counts.get(file.path) ?? 0) + 1);
  counts.delete(path);
  return new Map([...counts].map(([other, count]) => [other, count / own.length]));
}
