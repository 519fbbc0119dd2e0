import { words } from "../../languages/words.js";
import type { FrameworkTypes } from "../descriptor.js";

const functions = (names: string, signature: string) =>
  [...words(names)].map((name) => `function ${name}${signature};`).join("\n");

export const types: FrameworkTypes = {
  modules: /^(lodash(-es)?|es-toolkit(\/compat)?|underscore)$/,
  declarations: `
    ${functions("first head last nth sample find findLast minBy maxBy", "<T>(list: T[], test: (element: T) => unknown): T")}
    ${functions(
      "compact drop each filter forEach orderBy reject shuffle sortBy take uniq uniqBy without",
      "<T>(list: T[], test: (element: T) => unknown): T[]",
    )}
    ${functions("clone cloneDeep debounce memoize once throttle", "<T>(value: T): T")}
    function map<T, U>(list: T[], change: (element: T) => U): U[];
    function keyBy<T>(list: T[], key: (element: T) => unknown): Record<string, T>;
    function groupBy<T>(list: T[], key: (element: T) => unknown): Record<string, T[]>;`,
};
