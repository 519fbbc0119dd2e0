import { groupBy } from "./lists.js";
import type { FileRow, Model } from "./model.js";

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
