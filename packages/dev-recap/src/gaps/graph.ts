// What only the code graph can tell.
import type { DanglingImport } from "@amk/core";
import type { Work } from "../work/work.js";
import type { Check } from "./check.js";
import { newDependencies } from "./dependencies.js";

export const danglingUses: Check = {
  kind: "dangling-use",
  title: "Uses of a name that is gone",
  needsGraph: true,
  find: (work) =>
    work.danglingUses.map(({ path, line, was, now }) => {
      const fate = now === undefined ? `was removed from ${was.path}` : `is now ${now.qualifiedName}`;
      return { path, line, text: `may use ${was.qualifiedName}, which ${fate}` };
    }),
};

export const danglingImports: Check = {
  kind: "dangling-import",
  title: "Imports that no longer lead to their file",
  needsGraph: true,
  find: (work) =>
    withoutReplaced(work).map(({ path, line, specifier, was, now }) => {
      const fate = now === undefined ? "which was removed" : `which is now ${now}`;
      const cause = now === was ? " before this file moved" : `, ${fate}`;
      return { path, line, text: `${specifier} led to ${was}${cause}` };
    }),
};

/** Code of the project's own may give way to a new dependency of the same name. */
function withoutReplaced({ danglingImports, files }: Work): DanglingImport[] {
  const added = files.flatMap((file) => newDependencies(file) ?? []);
  const leadsTo = (specifier: string, name: string) =>
    specifier === name || specifier.startsWith(`${name}/`) || specifier.startsWith(`${name}.`);
  return danglingImports.filter(({ specifier }) => !added.some((name) => leadsTo(specifier, name)));
}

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
