// What only the code graph can tell.
import type { Check } from "./check.js";

export const dangling: Check = {
  kind: "dangling-call",
  title: "Calls of a name that is gone",
  needsGraph: true,
  find: ({ symbols = [] }) =>
    symbols
      .filter(({ change }) => change === "removed")
      .flatMap(({ qualifiedName, path, callers, tests }) =>
        [...callers, ...(tests ?? [])].map((use) => ({
          path: use.path,
          line: use.line,
          text: `may call ${qualifiedName}, which was removed from ${path}`,
        })),
      ),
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
