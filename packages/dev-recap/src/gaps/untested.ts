import type { Finding } from "@amk/core";
import { listed } from "@amk/core/output";
import { isAuxiliary } from "../work/roles.js";
import type { Work } from "../work/work.js";
import type { Check } from "./check.js";

const CALLABLE = new Set(["function", "method"]);
/** So many files of one folder most likely have one cause, and would drown the other leads. */
const MANY_FILES = 5;

export const untested: Check = {
  kind: "untested",
  title: "Changed code that no test is seen to reach",
  needsGraph: true,
  find(work) {
    const functions = (work.symbols ?? []).filter(
      ({ kind, change, isTest, path }) =>
        CALLABLE.has(kind) && (change === "added" || change === "modified") && !isTest && !isAuxiliary(path),
    );
    const unreached = functions.filter(({ tests }) => tests?.length === 0).sort((a, b) => a.line - b.line);
    const leads = work.files.flatMap(({ path }): Finding[] => {
      const own = unreached.filter((symbol) => symbol.path === path);
      const names = [...new Set(own.map(({ qualifiedName }) => qualifiedName))];
      const about = names.map((name) => `${path}#${name}`);
      return own[0] ? [{ path, cell: own[0].cell, line: own[0].line, about, text: listed(names, 5) }] : [];
    });
    if (leads.length < MANY_FILES) return leads;

    const reached = functions.flatMap(({ path, tests }) =>
      tests?.some(({ certain }) => certain) ? path : [],
    );
    return foldByFolder(leads, [...olderFiles(work), ...reached]);
  },
};

function olderFiles({ paths, files }: Work): string[] {
  const added = new Set(files.filter(({ status }) => status === "added").map(({ path }) => path));
  return paths.filter((path) => !added.has(path));
}

/** A folder takes in its subfolders, unless one of the `dividing` files lies anywhere below it. */
function foldByFolder(leads: readonly Finding[], dividing: readonly string[]): Finding[] {
  const divided = new Set(dividing.flatMap(foldersOf));
  const groups = new Map<string, Finding[]>();
  for (const lead of leads) {
    const folders = foldersOf(lead.path);
    const folder = folders.find((each) => !divided.has(each)) ?? folders.at(-1) ?? "";
    const group = groups.get(folder) ?? [];
    groups.set(folder, group);
    group.push(lead);
  }
  return [...groups.values()].flatMap((group) => (group.length < MANY_FILES ? group : asOne(group)));
}

/** It has the first file's place, and names the innermost folder that holds them all. */
function asOne(group: readonly Finding[]): Finding[] {
  const paths = group.map(({ path }) => path);
  const holdsAll = (folder: string) => paths.every((path) => path.startsWith(folder));
  return group.slice(0, 1).map((first) => {
    const folder = foldersOf(first.path).findLast(holdsAll) ?? "";
    const names = paths.map((path) => path.slice(folder.length));
    const about = group.flatMap((lead) => lead.about ?? []);
    return {
      ...first,
      about,
      text: `${paths.length} files in ${folder || "./"}: ${listed(names, MANY_FILES)}`,
    };
  });
}

/** `a/` and `a/b/` for `a/b/c.ts`. */
function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
}
