// What only the code graph can tell.
import type { Finding, SymbolChange } from "@amk/core";
import { listed } from "../wording.js";
import { isAuxiliary } from "../work/roles.js";
import type { Check } from "./check.js";

const CALLABLE = new Set(["function", "method"]);

export const untested: Check = {
  kind: "untested",
  title: "Changed code that no test is seen to reach",
  needsGraph: true,
  find({ files, symbols = [] }) {
    const isUntested = ({ kind, change, isTest, tests }: SymbolChange) =>
      CALLABLE.has(kind) && (change === "added" || change === "modified") && !isTest && tests?.length === 0;
    const all = symbols
      .filter((symbol) => isUntested(symbol) && !isAuxiliary(symbol.path))
      .sort((a, b) => a.line - b.line);

    return files.flatMap(({ path }): Finding[] => {
      const own = all.filter((symbol) => symbol.path === path);
      const names = [...new Set(own.map(({ qualifiedName }) => qualifiedName))];
      return own[0] ? [{ path, line: own[0].line, text: listed(names, 5) }] : [];
    });
  },
};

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
      const isUnknown = !index.isIndexed && role === "source";
      const text = index.problem ?? (isUnknown ? "is not in a language that amk parses" : undefined);
      return text === undefined ? [] : { path, line: Number(/\bline (\d+)/.exec(text)?.[1] ?? 1), text };
    }),
};
