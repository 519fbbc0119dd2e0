import { folderOf, fileNameOf, stemOf } from "../languages/paths.js";
import { groupBy, uniqueBy } from "./lists.js";
import { memoize } from "./memoize.js";
import type { FileRow, ImportRow, Model } from "./model.js";

export interface ImportLink {
  importer: number;
  line: number;
  /** The file that it names, or all those of the package that it names. */
  files: readonly FileRow[];
}

export const linkedImports = memoize((model) => model.imports.linked());

/** Every import that leads to some of `files`. */
export function importLinks(model: Model, files: readonly FileRow[]): ImportLink[] {
  const byPath = new Map(files.map((file) => [file.path, [file]]));
  const byUnit = groupBy(files, ({ family, unit }) => `${family} ${unit}`);

  return linkedImports(model).flatMap(({ file, line, family, unit, path }) => {
    const named = path === null ? byUnit.get(`${family} ${unit}`) : byPath.get(path);
    return named ? [{ importer: file, line, files: named }] : [];
  });
}

export interface Importer {
  path: string;
  line: number;
  specifier: string;
}

export function importsOfUnits(model: Model, files: readonly FileRow[]): Importer[] {
  return oncePerLine(model.imports.leadingTo(files));
}

export function oncePerLine(rows: readonly ImportRow[]): Importer[] {
  return uniqueBy(rows, ({ file, line }) => `${file} ${line}`).map(({ importer, line, specifier }) => ({
    path: importer,
    line,
    specifier,
  }));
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
    files.flatMap(({ path, family }) => moduleNamesOf(path).map((name) => `${family} ${name}`)),
  );
  const own = new Set(files.map(({ path }) => path));
  return model.imports.unfollowed().filter(({ specifier, family, importer }) => {
    const last = fileNameOf(specifier);
    const names = [last, stemOf(last), last.slice(last.lastIndexOf(".") + 1)];
    return !own.has(importer) && names.some((name) => keys.has(`${family} ${name}`));
  });
}

/** The last parts of the specifiers that can lead to a file. Some files are imported by the name of their folder. */
export function moduleNamesOf(path: string): string[] {
  const stem = stemOf(path);
  return /^(index|__init__|mod)$/.test(stem) ? [stem, fileNameOf(folderOf(path))] : [stem];
}
