// What only the code graph can tell.
import type { Check } from "./check.js";

export const danglingCalls: Check = {
  kind: "dangling-call",
  title: "Calls of a name that is gone",
  needsGraph: true,
  find: ({ dangling }) =>
    dangling.flatMap(({ path, line, gone, renamedTo }) => {
      if (gone.symbol === undefined) return [];
      const fate = renamedTo === undefined ? `was removed from ${gone.path}` : `is now ${renamedTo}`;
      return { path, line, text: `may call ${gone.symbol}, which ${fate}` };
    }),
};

export const danglingImports: Check = {
  kind: "dangling-import",
  title: "Imports of a file that is gone",
  needsGraph: true,
  find: ({ dangling }) =>
    dangling.flatMap(({ path, line, gone, renamedTo }) => {
      if (gone.symbol !== undefined) return [];
      const fate = renamedTo === undefined ? "was removed" : `is now ${renamedTo}`;
      return { path, line, text: `may import ${gone.path}, which ${fate}` };
    }),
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
