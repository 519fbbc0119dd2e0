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

export function allFiles(database: Database): FileRow[] {
  return database.query<FileRow>(`${SELECT_FILES} ORDER BY path`).all();
}

export function fileAt(database: Database, path: string): FileRow | undefined {
  return database.query<FileRow>(`${SELECT_FILES} WHERE path = ?`).get(path);
}

/** The source file at a path, or failing that those whose paths end with it. */
export function findFiles(database: Database, path: string): FileRow[] {
  const exact = fileAt(database, path);
  if (exact) return [exact];
  return database
    .query<FileRow>(`${SELECT_FILES} WHERE substr(path, -length(?1)) = ?1 ORDER BY path`)
    .all(`/${path}`);
}

export function filesUnder(database: Database, folder: string): FileRow[] {
  if (folder === "") return allFiles(database);
  // "0" is the character after the slash.
  return database
    .query<FileRow>(`${SELECT_FILES} WHERE path > ? AND path < ? ORDER BY path`)
    .all(`${folder}/`, `${folder}0`);
}
