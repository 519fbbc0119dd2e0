import type { Database } from "@amk/core/sqlite";
import type { Family } from "../languages/catalog.js";
import { bulkInsert } from "./bulk-insert.js";

/** A file's first import of one specifier. */
export interface StoredImport {
  specifier: string;
  line: number;
  isTentative: number;
  /** It leads into this project, into a dependency, or to a place in this project that does not exist. */
  status: "linked" | "external" | "missing";
  /** The unit that a linked import leads to, and its one file if the import names a file. */
  unit: string | null;
  path: string | null;
  /** It names a package that no manifest lists, so it may be an alias of something in the project. */
  isUndeclared: number;
}

/** An import, with the file that has it. */
export interface ImportRow extends StoredImport {
  file: number;
  importer: string;
  family: Family;
}

const COLUMNS =
  "i.specifier, i.line, i.is_tentative AS isTentative, i.status, i.unit, i.path, i.is_undeclared AS isUndeclared";
const SELECT = `SELECT ${COLUMNS}, i.file, f.path AS importer, f.family FROM imports i JOIN files f ON f.id = i.file`;
const ORDER = "ORDER BY f.is_test, f.path, i.line, i.is_tentative, i.specifier";
// `import a.b` also binds `a`, but it is not written in order to import `a`.
const IS_DELIBERATE = "(NOT i.is_tentative OR instr(i.specifier, '.'))";

/** Reads imports. Unless a method says otherwise, they come by path and line, with those in tests last. */
export class ImportTable {
  constructor(private readonly database: Database) {}

  inFile(file: number): StoredImport[] {
    const sql = `SELECT ${COLUMNS} FROM imports i WHERE file = ? ORDER BY line, specifier`;
    return this.database.query<StoredImport>(sql).all(file);
  }

  /** The imports of every file that has any, in no set order. */
  byFile(): Map<number, StoredImport[]> {
    // SQLite returns one string much sooner than an object for each row.
    const sql = `SELECT file, json_group_array(json_object('specifier', specifier, 'line', line, 'status', status,
      'isTentative', is_tentative, 'unit', unit, 'path', path, 'isUndeclared', is_undeclared)) AS list
      FROM imports GROUP BY file`;
    const rows = this.database.query<{ file: number; list: string }>(sql).all();
    return new Map(rows.map(({ file, list }) => [file, JSON.parse(list)]));
  }

  /** Every import that leads into the project, in no set order. */
  linked(): Pick<ImportRow, "file" | "line" | "family" | "unit" | "path">[] {
    const sql = `SELECT json_group_array(json_object('file', i.file, 'line', i.line, 'family', f.family, 'unit', i.unit,
      'path', i.path)) AS list FROM imports i JOIN files f ON f.id = i.file WHERE i.unit IS NOT NULL AND ${IS_DELIBERATE}`;
    return JSON.parse(this.database.query<{ list: string }>(sql).get()?.list ?? "[]");
  }

  /** Those that lead to one of these files, or to the whole unit of one. */
  leadingTo(files: readonly { family: Family; unit: string; path: string }[]): ImportRow[] {
    const units = new Set(files.map(({ family, unit }) => `${family} ${unit}`));
    const sql = `${SELECT} WHERE f.family || ' ' || i.unit IN (SELECT value FROM json_each(?))
      AND (i.path IS NULL OR i.path IN (SELECT value FROM json_each(?))) AND ${IS_DELIBERATE} ${ORDER}`;
    return this.database
      .query<ImportRow>(sql)
      .all(JSON.stringify([...units]), JSON.stringify(files.map(({ path }) => path)));
  }

  /** Those of a module or anything below it, by the name that imports give it. */
  ofModule(name: string): ImportRow[] {
    const sql = `${SELECT} WHERE i.unit = ?1 OR i.specifier = ?1
      OR substr(i.specifier, 1, length(?1) + 1) IN (?1 || '/', ?1 || '.') ${ORDER}`;
    return this.database.query<ImportRow>(sql).all(name);
  }

  missing(): ImportRow[] {
    return this.database
      .query<ImportRow>(`${SELECT} WHERE status = 'missing' AND NOT is_tentative ${ORDER}`)
      .all();
  }

  /** Those that may lead anywhere in the project: they were not found, or name a package that no manifest lists. */
  unfollowed(): ImportRow[] {
    return this.database
      .query<ImportRow>(`${SELECT} WHERE (status = 'missing' OR is_undeclared) AND NOT is_tentative ${ORDER}`)
      .all();
  }

  /** Those that lead nowhere in the project, and in `families` also those that lead to a whole unit. By path and line. */
  withoutFile(families: readonly Family[]): ImportRow[] {
    const sql = `${SELECT} WHERE i.status != 'linked' OR (i.path IS NULL AND f.family IN (SELECT value FROM json_each(?)))
      ORDER BY f.path, i.line, i.is_tentative, i.specifier`;
    return this.database.query<ImportRow>(sql).all(JSON.stringify(families));
  }
}

export function replaceImports(database: Database, file: number, imports: readonly StoredImport[]): void {
  database.query("DELETE FROM imports WHERE file = ?").run(file);
  const values = imports.flatMap(({ specifier, line, isTentative, status, unit, path, isUndeclared }) => [
    file,
    specifier,
    line,
    isTentative,
    status,
    unit,
    path,
    isUndeclared,
  ]);
  bulkInsert(database, "imports", 8, values);
}
