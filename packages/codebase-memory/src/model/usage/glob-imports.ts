// `import.meta.glob("./plugins/*.ts")` loads files, and hands over their exports, without naming either.
import { globMatcher } from "@amk/core/files";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { folderOf, joinPath } from "../../languages/paths.js";
import { memoize } from "../memoize.js";
import type { Model, SymbolRow } from "../model.js";
import { textFile } from "../text/text-file.js";

const GLOB_IMPORT = /\bimport\.meta\.glob(?:<[^()]*>)?\(\s*(\[[^\]]*\]|"[^"]*"|'[^']*')/g;

/** The path of a file that imports a symbol's file by a pattern. */
export function globImporterOf(
  model: Model,
  { isExported, name, qualifiedName, path }: SymbolRow,
): string | undefined {
  if (!isExported || name !== qualifiedName) return undefined;
  return globImports(model).find(({ matches }) => matches(path))?.importer;
}

const globImports = memoize((model) => {
  const files = new Set(
    model.occurrences.untracedNamed("glob", ["call"]).map(({ enclosing }) => fileIdOf(enclosing)),
  );
  return [...files].flatMap((file) => {
    const importer = model.files.withId(file)?.path ?? "";
    return [...textFile(model, importer).text.matchAll(GLOB_IMPORT)]
      .flatMap(([, patterns = ""]) => patterns.match(/(?<=["'])[./@~$][^"']+(?=["'])/g) ?? [])
      .map((pattern) => {
        // The folder that a root or an alias stands for can be any.
        const glob = pattern.startsWith(".")
          ? joinPath(folderOf(importer), pattern)
          : pattern.replace(/^[^/]*/, "**");
        return { importer, matches: globMatcher(glob) };
      });
  });
});
