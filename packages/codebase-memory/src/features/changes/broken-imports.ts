import type { Database } from "@amk/core/sqlite";
import type { Family } from "../../languages/catalog.js";
import { stemOf } from "../../languages/paths.js";
import { selectSymbols } from "../../model/symbols.js";
import { gonePathOf, type OldFile } from "./edits.js";
import type { FormerProject } from "./former-project.js";

export interface BrokenImport {
  /** The importer's id and path. */
  file: number;
  path: string;
  line: number;
  specifier: string;
  /** The file that it led to, as it was called then. */
  target: string;
}

interface ImportRow extends Omit<BrokenImport, "target"> {
  family: Family;
  /** The package that it still leads to, if any. */
  unit: string | null;
}

// An import of a Java class that has left its package still leads to that package.
const SUSPECTS = `
  SELECT i.file, f.path, i.line, i.specifier, f.family, i.unit FROM imports i JOIN files f ON f.id = i.file
  WHERE i.status != 'linked' OR (f.family = 'jvm' AND i.path IS NULL)
  ORDER BY f.path, i.line, i.is_tentative, i.specifier`;

/** The search needs every language's linker, so it is loaded only if a file is gone. */
export async function brokenImportFinder(
  root: string,
  files: readonly OldFile[],
): Promise<(database: Database) => BrokenImport[]> {
  if (!files.some(gonePathOf)) return () => [];
  const { FormerProject } = await import("./former-project.js");
  return (database) => brokenImports(database, new FormerProject(database, root, files), files);
}

/**
 * The imports that led to a file until it was removed, or it or the importer was moved. A line gives at most
 * one, and the index holds only a file's first import of each specifier.
 */
function brokenImports(database: Database, former: FormerProject, files: readonly OldFile[]): BrokenImport[] {
  const gone = new Set(files.flatMap((file) => gonePathOf(file) ?? []));
  const formerPaths = new Map(files.map(({ path, was }) => [path, was]));

  const byLine = new Map<string, BrokenImport>();
  for (const { family, unit, ...row } of database.query<ImportRow>(SUSPECTS).all()) {
    const was = formerPaths.get(row.path);
    const targets = former.targetsOf(family, row.specifier, was ?? row.path);
    const target = targets.find((path) => gone.has(path)) ?? (was === undefined ? undefined : targets[0]);
    if (target === undefined) continue;
    if (unit !== null && !hasLeft(database, unit, row.specifier, target)) continue;
    const place = `${row.path}:${row.line}`;
    if (!byLine.has(place)) byLine.set(place, { ...row, target });
  }
  return [...byLine.values()];
}

/** Whether an import names the class of `target`, and no other file of the package has taken that class in. */
function hasLeft(database: Database, unit: string, specifier: string, target: string): boolean {
  const name = stemOf(target);
  if (!specifier.split(".").includes(name)) return false;
  return selectSymbols(database, "s.name = ? AND f.unit = ?", name, unit).length === 0;
}
