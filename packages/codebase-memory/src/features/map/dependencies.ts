import { USE_ROLES } from "../../facts/occurrences.js";
import { importLinks } from "../../model/imports.js";
import type { FileRow, Model } from "../../model/model.js";

export interface ModuleDependency {
  from: string;
  to: string;
  /** How many files of the one import or use the other. */
  files: number;
}

export type FilePair = [user: number, used: number];

/** Which of these files import or use which others. Tests are left out, since they depend on everything. */
export function fileDependencies(model: Model, all: readonly FileRow[]): FilePair[] {
  const files = all.filter(({ isTest }) => !isTest);
  const ids = new Set(files.map(({ id }) => id));

  const pairs: FilePair[] = [
    ...model.occurrences.filePairs(USE_ROLES).map(({ user, used }): FilePair => [user, used]),
    ...importLinks(model, files).flatMap(({ importer, files: [first] }): FilePair[] =>
      first ? [[importer, first.id]] : [],
    ),
  ];
  return pairs.filter(([user, used]) => ids.has(user) && ids.has(used));
}

/** The dependencies between groups of files, the strongest first. `groups` maps a file's id to its group. */
export function groupDependencies(
  pairs: readonly FilePair[],
  groups: ReadonlyMap<number, string>,
): ModuleDependency[] {
  const found = new Map<string, { from: string; to: string; users: Set<number> }>();
  for (const [user, used] of pairs) {
    const [from, to] = [groups.get(user), groups.get(used)];
    if (from === undefined || to === undefined || from === to) continue;
    const key = `${from}\0${to}`;
    const dependency = found.get(key) ?? { from, to, users: new Set() };
    dependency.users.add(user);
    found.set(key, dependency);
  }
  return [...found]
    .sort(([a, left], [b, right]) => right.users.size - left.users.size || (a < b ? -1 : 1))
    .map(([, { from, to, users }]) => ({ from, to, files: users.size }));
}

export function groupsOf(
  modules: readonly { path: string; files: readonly FileRow[] }[],
): Map<number, string> {
  return new Map(modules.flatMap(({ path, files }) => files.map(({ id }) => [id, path] as const)));
}
