// What only the code graph can tell.
import type { Check } from "./check.js";
import { replacedImports } from "./replaced.js";

export const danglingUses: Check = {
  kind: "dangling-use",
  title: "Uses of a name that is gone",
  needsGraph: true,
  find(work) {
    const replaced = replacedImports(work);
    return work.danglingUses.flatMap(({ path, cell, line, spelling, was, now }) => {
      if (replaced.some((each) => each.path === path && each.was === was.path)) return [];
      const about = [was, now ?? []].flat().map((each) => `${each.path}#${each.qualifiedName}`);
      if (was.tag)
        return {
          path,
          cell,
          line,
          about,
          text: `may use ${was.tag}, which is no longer a name of ${was.qualifiedName}`,
        };
      const written =
        spelling === undefined || was.qualifiedName.endsWith(spelling) ? "" : ` (as ${spelling})`;
      const fate = now === undefined ? `was removed from ${was.path}` : `is now ${now.qualifiedName}`;
      return { path, cell, line, about, text: `may use ${was.qualifiedName}${written}, which ${fate}` };
    });
  },
};

export const danglingImports: Check = {
  kind: "dangling-import",
  title: "Imports that no longer lead to their file",
  needsGraph: true,
  find(work) {
    const replaced = new Set(replacedImports(work));
    const broken = work.danglingImports.filter((each) => !replaced.has(each));
    return broken.map(({ path, cell, line, specifier, was, now }) => {
      const fate = now === undefined ? "which was removed" : `which is now ${now}`;
      const cause = now === was ? " before this file moved" : `, ${fate}`;
      return {
        path,
        cell,
        line,
        about: [now === was ? path : (now ?? was)],
        text: `${specifier} led to ${was}${cause}`,
      };
    });
  },
};

export const unindexed: Check = {
  kind: "unindexed",
  title: "Source that the index missed",
  needsGraph: true,
  find: ({ files }) =>
    files.flatMap(({ path, status, role, index }) => {
      if (status === "removed" || !index) return [];
      const isUnknown = !index.indexed && role === "source";
      const text = index.problem ?? (isUnknown ? "is not in a language that amk parses" : undefined);
      return text === undefined ? [] : { path, line: Number(/\bline (\d+)/.exec(text)?.[1] ?? 1), text };
    }),
};
