import { folderOf, fileNameOf, stemOf } from "../languages/paths.js";
import { groupBy } from "./lists.js";
import type { FileRow, ImportRow, Model } from "./model.js";

export interface ImportLink {
  importer: number;
  line: number;
  /** The file that it names, or all those of the package that it names. */
  files: readonly FileRow[];
}

/** Every import that leads to some of `files`. */
export function importLinks(model: Model, files: readonly FileRow[]): ImportLink[] {
  const byPath = new Map(files.map((file) => [file.path, [file]]));
  const byUnit = groupBy(files, ({ family, unit }) => `${family} ${unit}`);

  return model.imports.linked().flatMap(({ file, line, family, unit, path }) => {
    const named = path === null ? byUnit.get(`${family} ${unit}`) : byPath.get(path);
    return named ? [{ importer: file, line, files: named }] : [];
  });
}

/** Whether a file exports a name, or may do so through a wildcard. */
export function mayExport(model: Model, file: number, name: string): boolean {
  const declarations = model.factsOf(file)?.declarations ?? [];
  const { bases: wildcards = [], members = [] } = declarations[0] ?? {};
  return wildcards.length > 0 || members.some((member) => declarations[member]?.name === name);
}

/** The imports that could not be followed, and whose last part is the name of one of these files or of its folder. */
export function unfollowedImportsOf(
  model: Model,
  files: readonly Pick<FileRow, "path" | "family">[],
): ImportRow[] {
  const keys = new Set(
    files.flatMap(({ path, family }) => {
      const stem = stemOf(path);
      return (FOLDER_MODULE.test(stem) ? [stem, fileNameOf(folderOf(path))] : [stem]).map(
        (name) => `${family} ${name}`,
      );
    }),
  );
  const own = new Set(files.map(({ path }) => path));
  return model.imports.unfollowed().filter(({ specifier, family, importer }) => {
    const last = fileNameOf(specifier);
    const names = [last, stemOf(last), last.slice(last.lastIndexOf(".") + 1)];
    return !own.has(importer) && names.some((name) => keys.has(`${family} ${name}`));
  });
}

/** A file with such a name is imported by the name of its folder. */
const FOLDER_MODULE = /^(index|__init__|mod)$/;
