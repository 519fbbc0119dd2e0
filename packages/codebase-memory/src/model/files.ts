import { AmkError } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import type { Family } from "../languages/catalog.js";
import { fileNameOf, folderOf, foldersUpFrom } from "../languages/paths.js";
import { closest } from "./near-matches.js";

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

/** The folder with source files that a path, or the end of one, names. */
export function findFolder(database: Database, path: string): string {
  if (path === "" || filesUnder(database, path).length > 0) return path;

  const folders = [...new Set(allFiles(database).flatMap((file) => foldersUpFrom(folderOf(file.path))))];
  const [folder, ...others] = folders.filter((each) => each.endsWith(`/${path}`));
  if (folder !== undefined && others.length === 0) return folder;
  if (folder !== undefined) {
    throw new AmkError("ambiguous_path", `${others.length + 1} folders end with ${path}.`, {
      kind: "usage",
      hint: `Name one, such as: ${[folder, ...others.slice(0, 7)].join(", ")}`,
    });
  }

  const names = closest(fileNameOf(path), [...new Set(folders.map(fileNameOf))]).filter(Boolean);
  const near = names.flatMap((name) => folders.filter((each) => fileNameOf(each) === name)).slice(0, 5);
  throw new AmkError("module_not_found", `No folder ${path} holds indexed source files.`, {
    hint: near.length > 0 ? `Near matches: ${near.join(", ")}` : '"amk map" lists the modules.',
  });
}
