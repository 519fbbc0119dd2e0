import type { Database } from "@amk/core/sqlite";
import type { Family } from "../languages/catalog.js";

export interface FileRow {
  id: number;
  path: string;
  family: Family;
  language: string;
  unit: string;
  lines: number;
  symbols: number;
  /** Null when the file was skipped. */
  digest: string | null;
  problem: string | null;
  detail: string | null;
  isTest: number;
  isGenerated: number;
  isEntryPoint: number;
}

const SELECT_FILES = `
  SELECT id, path, family, language, unit, lines, symbols, digest, problem, detail,
    is_test AS isTest, is_generated AS isGenerated, is_entry_point AS isEntryPoint
  FROM files`;

/** Thousands of rows cross from SQLite much sooner as one JSON text. */
const ALL_FILES = `
  SELECT json_group_array(json_object('id', id, 'path', path, 'family', family, 'language', language, 'unit', unit,
    'lines', lines, 'symbols', symbols, 'digest', digest, 'problem', problem, 'detail', detail, 'isTest', isTest,
    'isGenerated', isGenerated, 'isEntryPoint', isEntryPoint)) AS list
  FROM (${SELECT_FILES} ORDER BY path)`;

/** A question that has looked up this many files one by one will probably need most of them. */
const FEW_LOOKUPS = 300;

export interface LanguageTotals {
  name: string;
  files: number;
  lines: number;
  symbols: number;
}

/** Reads the source files, in the order of their paths. It caches, so make a new one after a write. */
export class FileTable {
  readonly #byId = new Map<number, FileRow | undefined>();
  #all: readonly FileRow[] | undefined;
  #byPath: Map<string, FileRow> | undefined;

  constructor(private readonly database: Database) {}

  all(): readonly FileRow[] {
    if (!this.#all) {
      const rows: FileRow[] = JSON.parse(
        this.database.query<{ list: string }>(ALL_FILES).get()?.list ?? "[]",
      );
      this.#all = rows.map((file) => this.#byId.get(file.id) ?? file);
      for (const file of this.#all) this.#byId.set(file.id, file);
    }
    return this.#all;
  }

  withId(id: number): FileRow | undefined {
    const known = this.#byId.get(id);
    if (known || this.#all || this.#byId.has(id)) return known;
    if (this.#byId.size >= FEW_LOOKUPS) this.all();
    else this.#byId.set(id, this.database.query<FileRow>(`${SELECT_FILES} WHERE id = ?`).get(id));
    return this.#byId.get(id);
  }

  at(path: string): FileRow | undefined {
    if (this.#all) return (this.#byPath ??= new Map(this.#all.map((file) => [file.path, file]))).get(path);
    return this.database.query<FileRow>(`${SELECT_FILES} WHERE path = ?`).get(path);
  }

  endingWith(path: string): FileRow[] {
    return this.database
      .query<FileRow>(`${SELECT_FILES} WHERE substr(path, -length(?1)) = ?1 ORDER BY path`)
      .all(`/${path}`);
  }

  /** In any case. */
  hasExtension(extension: string): boolean {
    return this.database.query("SELECT 1 FROM files WHERE path LIKE ?").get(`%.${extension}`) !== undefined;
  }

  under(folder: string): readonly FileRow[] {
    if (folder === "") return this.all();
    // "0" is the character after the slash.
    return this.database
      .query<FileRow>(`${SELECT_FILES} WHERE path > ? AND path < ? ORDER BY path`)
      .all(`${folder}/`, `${folder}0`);
  }

  inUnit(family: Family, unit: string): FileRow[] {
    return this.database
      .query<FileRow>(`${SELECT_FILES} WHERE unit = ? AND family = ? ORDER BY path`)
      .all(unit, family);
  }

  /** The family of each file that was skipped, or indexed around a syntax error. */
  familiesOfProblems(): Family[] {
    const rows = this.database.query<{ family: Family }>(
      "SELECT family FROM files WHERE problem IS NOT NULL",
    );
    return rows.all().map(({ family }) => family);
  }

  /** The language with the most lines comes first. */
  totalsByLanguage(): LanguageTotals[] {
    const sql = `SELECT language AS name, count(*) AS files, sum(lines) AS lines, sum(symbols) AS symbols
      FROM files WHERE digest IS NOT NULL GROUP BY language ORDER BY 3 DESC, 1`;
    return this.database
      .query<LanguageTotals>(sql)
      .all()
      .map((row) => ({ ...row }));
  }
}

export type StoredFile = Pick<FileRow, "id" | "path" | "family" | "unit" | "digest" | "problem">;

/** The columns that an update needs, which are quicker to read than whole rows. */
export function storedFiles(database: Database): StoredFile[] {
  const sql = `SELECT json_group_array(json_object('id', id, 'path', path, 'family', family, 'unit', unit,
    'digest', digest, 'problem', problem)) AS list FROM (SELECT * FROM files ORDER BY path)`;
  return JSON.parse(database.query<{ list: string }>(sql).get()?.list ?? "[]");
}

export function countFiles(database: Database): number {
  return database.query<{ count: number }>("SELECT count(*) AS count FROM files").get()?.count ?? 0;
}
