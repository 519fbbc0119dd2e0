import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import { filesUnder, findFiles, type FileRow } from "../model/files.js";
import { untracedLanguages } from "../model/gaps.js";

export interface Importer {
  path: string;
  line: number;
  specifier: string;
}

export interface Importers extends Page<Importer> {
  /** What the argument was taken to be. */
  target: "file" | "folder" | "specifier";
  /** Why some importers may be missing. */
  limits: string[];
}

const SELECT_IMPORTS = "SELECT f.path, i.line, i.specifier FROM imports i JOIN files f ON f.id = i.file";
const ORDER = "ORDER BY f.is_test, f.path, i.line, i.is_tentative, i.specifier";

/** Who imports a file, anything in a folder, or a module by the name that imports give it. */
export function importers(database: Database, target: string, request: PageRequest): Importers {
  const files = findFiles(database, target);
  if (files.length > 0)
    return { target: "file", limits: limitsFor(files), ...page(importsOfUnits(database, files), request) };

  const inFolder = filesUnder(database, target);
  if (inFolder.length > 0) {
    // A folder that is itself what imports name, as in Go, does not stand for the folders below it.
    const own = inFolder.filter(({ unit, family }) => unit === target && family === "go");
    const inside = new Set(inFolder.map(({ path }) => path));
    const found =
      own.length > 0
        ? importsOfUnits(database, own)
        : importsOfUnits(database, inFolder).filter(({ path }) => !inside.has(path));
    return { target: "folder", limits: limitsFor(inFolder), ...page(found, request) };
  }

  const named = `${SELECT_IMPORTS}
    WHERE i.unit = ?1 OR i.specifier = ?1 OR substr(i.specifier, 1, length(?1) + 1) IN (?1 || '/', ?1 || '.') ${ORDER}`;
  return {
    target: "specifier",
    limits: [],
    ...page(oncePerLine(database.query<Importer>(named).all(target)), request),
  };
}

function limitsFor(files: readonly FileRow[]): string[] {
  return untracedLanguages(new Set(files.map(({ family }) => family)));
}

export function importsOfUnits(database: Database, files: readonly FileRow[]): Importer[] {
  const units = JSON.stringify([...new Set(files.map(({ family, unit }) => `${family} ${unit}`))]);
  // `import a.b` also binds `a`, but is not there for `a`'s sake.
  const sql = `${SELECT_IMPORTS} WHERE f.family || ' ' || i.unit IN (SELECT value FROM json_each(?))
    AND (i.path IS NULL OR i.path IN (SELECT value FROM json_each(?)))
    AND (NOT i.is_tentative OR instr(i.specifier, '.')) ${ORDER}`;
  return oncePerLine(database.query<Importer>(sql).all(units, JSON.stringify(files.map(({ path }) => path))));
}

function oncePerLine(rows: readonly Importer[]): Importer[] {
  const isRepeat = (row: Importer, before: Importer | undefined) =>
    row.path === before?.path && row.line === before.line;
  return rows
    .filter((row, position) => !isRepeat(row, rows[position - 1]))
    .map(({ path, line, specifier }) => ({ path, line, specifier }));
}
