import type { Database } from "@amk/core/sqlite";
import type { FileRow } from "./files.js";

export interface ImportLink {
  importer: number;
  line: number;
  /** The file that it names, or all those of the package that it names. */
  files: readonly FileRow[];
}

/** Every import that leads to some of `files`. */
export function importLinks(database: Database, files: readonly FileRow[]): ImportLink[] {
  const byPath = new Map(files.map((file) => [file.path, [file]]));
  const byUnit = new Map<string, FileRow[]>();
  for (const file of files) {
    const key = `${file.family} ${file.unit}`;
    const unit = byUnit.get(key) ?? [];
    unit.push(file);
    byUnit.set(key, unit);
  }

  // `import a.b` also binds `a`, but is not there for `a`'s sake.
  const sql = `
    SELECT i.file AS importer, i.line, f.family || ' ' || i.unit AS unit, i.path
    FROM imports i JOIN files f ON f.id = i.file
    WHERE i.unit IS NOT NULL AND (NOT i.is_tentative OR instr(i.specifier, '.'))`;
  return database
    .query<{ importer: number; line: number; unit: string; path: string | null }>(sql)
    .all()
    .flatMap(({ importer, line, unit, path }) => {
      const named = path === null ? byUnit.get(unit) : byPath.get(path);
      return named ? [{ importer, line, files: named }] : [];
    });
}
