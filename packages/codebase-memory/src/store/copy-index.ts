// Fills the index with the rows of another one. SQLite copies whole records without decoding them, which is several
// times quicker than inserting them.
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { ListedFile } from "@amk/core/files";
import { databaseStamp, sqliteFault, type Database } from "@amk/core/sqlite";
import type { Family } from "../languages/catalog.js";
import { damaged, readRecord, type LinkInputs } from "./meta.js";
import type { OtherIndex } from "./other-indexes.js";
import { fileOf } from "./schema.js";
import { createLookupIndexes } from "./transactions.js";

/** The tables whose rows each belong to one file, with the SQL for that file's id. */
const TABLES_BY_FILE = {
  files: "id",
  facts: "file",
  symbols: fileOf("id"),
  former_readings: "file",
  shared_names: "file",
  imports: "file",
  occurrences: "file",
  resolutions: "file",
  sketches: "file",
};

/** Two indexes in which a path has the same version have the same rows for that file's text. */
export function versionOf(language: string, digestOrProblem: string): string {
  return `${language} ${digestOrProblem}`;
}

export interface FileVersion {
  id: number;
  path: string;
  family: Family;
  unit: string;
  version: string;
}

export function fileVersions(database: Database, schema: "main" | "other" = "main"): FileVersion[] {
  const sql = `SELECT id, path, family, unit, language || ' ' || coalesce(digest, problem || ' ' || detail) AS version
    FROM ${schema}.files ORDER BY path`;
  return database.query<FileVersion>(sql).all();
}

/** Another index, joined to this one's open transaction. It shows one state, whatever its own writers do meanwhile. */
export class AttachedIndex {
  readonly #isCurrent: () => boolean;

  /** Throws if it cannot be read, or is not what it was taken for. */
  constructor(
    private readonly database: Database,
    { file, identity }: OtherIndex,
    calls: boolean,
  ) {
    const stamp = databaseStamp(file);
    const attach = (query: string) =>
      database.query("ATTACH ? AS other").run(`${pathToFileURL(file).href}?mode=ro&${query}`);
    try {
      attach("");
      this.#isCurrent = () => true;
    } catch (error) {
      // In a folder that cannot be written, SQLite cannot make the files that it locks.
      if (sqliteFault(error) !== "unwritable" || existsSync(`${file}-wal`)) throw error;
      attach("immutable=1");
      this.#isCurrent = () => databaseStamp(file) === stamp;
    }
    const record = <Key extends "identity" | "settings">(key: Key) => readRecord(database, key, "other");
    if (record("identity") !== identity || record("settings")?.calls !== calls) throw damaged();
  }

  get files(): FileVersion[] {
    return fileVersions(this.database, "other");
  }

  get listed(): ListedFile[] {
    return readRecord(this.database, "listing", "other")?.files ?? [];
  }

  get linkInputs(): LinkInputs | undefined {
    return readRecord(this.database, "linkInputs", "other");
  }

  surfaceOf(file: number): Uint8Array | undefined {
    const sql = "SELECT surface FROM other.facts WHERE file = ?";
    return this.database.query<{ surface: Uint8Array }>(sql).get(file)?.surface;
  }

  sharedNamesOf(file: number): string[] {
    const sql = "SELECT name FROM other.shared_names WHERE file = ?";
    return this.database
      .query<{ name: string }>(sql)
      .all(file)
      .map(({ name }) => name);
  }

  /**
   * Replaces every source file's rows with the other index's. Nothing is copied of the files in `omitted`. Those in
   * `outdated` lose their digests, so that they are parsed again and leave no former outline.
   */
  copy(omitted: readonly number[], outdated: readonly number[]): void {
    const { database } = this;
    const isAmong = (id: string, ids: readonly number[]) => `${id} IN (${ids.join()})`;
    for (const table of Object.keys(TABLES_BY_FILE)) database.exec(`DELETE FROM main.${table}`);
    // Whole records are copied only without a condition, and then the lookup indexes come with them.
    if (omitted.length === 0) createLookupIndexes(database);
    for (const [table, id] of Object.entries(TABLES_BY_FILE)) {
      const condition = omitted.length > 0 ? `WHERE NOT ${isAmong(id, omitted)}` : "";
      database.exec(`INSERT INTO main.${table} SELECT * FROM other.${table} ${condition}`);
    }
    database.exec(`
      PRAGMA main.secure_delete = ON;
      UPDATE main.files SET digest = NULL, problem = NULL WHERE ${isAmong("id", outdated)};
      INSERT OR REPLACE INTO main.word_filters SELECT filters.* FROM other.word_filters filters
        JOIN main.files USING (path) WHERE files.digest IS NOT NULL;
      INSERT OR REPLACE INTO main.meta SELECT * FROM other.meta WHERE key = 'autoImports' OR key GLOB 'prelude *'`);
    if (!this.#isCurrent()) throw damaged();
  }
}

/** Call it once the transaction has ended. */
export function detachIndex(database: Database): void {
  const schemas = database.query<{ name: string }>("PRAGMA database_list").all();
  if (schemas.some(({ name }) => name === "other")) database.exec("DETACH other; PRAGMA secure_delete = OFF");
}
