import { ROLES } from "../work/roles.js";
import type { Work, WorkFile } from "../work/work.js";

/**
 * Source first, each file after those whose changes it uses, so that no name is met before it is explained. Then
 * tests, settings and docs. Within each, what was removed or cannot be read comes last.
 */
export function readingOrder({ files, symbols = [] }: Work): WorkFile[] {
  const isMinor = ({ status, unread }: WorkFile) => Number(status === "removed" || unread !== undefined);
  const rank = (file: WorkFile) => ROLES.indexOf(file.role) * 2 + isMinor(file);
  const sorted = files.toSorted((a, b) => rank(a) - rank(b));

  const used = new Map<string, Set<string>>();
  for (const { path, callers } of symbols) {
    for (const caller of callers.filter(({ certain }) => certain))
      used.set(caller.path, (used.get(caller.path) ?? new Set()).add(path));
  }

  const waiting = new Map(sorted.filter((file) => rank(file) === 0).map((file) => [file.path, file]));
  const ordered: WorkFile[] = [];
  function place(path: string): void {
    const file = waiting.get(path);
    // Leaving the queue first is what breaks a cycle.
    if (!file || !waiting.delete(path)) return;
    for (const each of [...(used.get(path) ?? [])].sort()) place(each);
    ordered.push(file);
  }
  for (const { path } of sorted) place(path);
  return [...ordered, ...sorted.filter((file) => rank(file) > 0)];
}
