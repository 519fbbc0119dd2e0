import { loadLinking } from "../../frameworks/libraries.js";
import { FAMILIES, LANGUAGES } from "../../languages/catalog.js";
import { stemOf } from "../../languages/paths.js";
import type { Model } from "../../model/model.js";
import { gonePathOf, type OldFile } from "./edits.js";
import { FormerProject } from "./former-project.js";

const FAMILIES_IMPORTING_PACKAGES = FAMILIES.filter((each) => each.conventions?.importsPackages).map(
  ({ id }) => id,
);

export interface BrokenImport {
  /** The importer's id and path. */
  file: number;
  path: string;
  line: number;
  specifier: string;
  /** The former path of the file that it led to. */
  target: string;
}

/** The search needs every language's linker, so they are loaded only if a file is gone. */
export async function brokenImportFinder(
  files: readonly OldFile[],
): Promise<(model: Model) => BrokenImport[]> {
  if (!files.some(gonePathOf)) return () => [];
  const { semanticsOf } = await loadLinking(LANGUAGES);
  return (model) => brokenImports(model, new FormerProject(model, files, semanticsOf), files);
}

/**
 * The imports that led to a file until it was removed, or it or the importer was moved. A line gives at most
 * one, and the index holds only a file's first import of each specifier.
 */
function brokenImports(model: Model, former: FormerProject, files: readonly OldFile[]): BrokenImport[] {
  const gone = new Set(files.flatMap((file) => gonePathOf(file) ?? []));
  const formerPaths = new Map(files.map(({ path, was }) => [path, was]));

  const byLine = new Map<string, BrokenImport>();
  for (const { file, importer, line, specifier, family, unit } of model.imports.withoutFile(
    FAMILIES_IMPORTING_PACKAGES,
  )) {
    const row = { file, path: importer, line, specifier };
    const was = formerPaths.get(row.path);
    const targets = former.targetsOf(family, row.specifier, was ?? row.path);
    const target = targets.find((path) => gone.has(path)) ?? (was === undefined ? undefined : targets[0]);
    if (target === undefined) continue;
    if (unit !== null && !hasLeft(model, unit, row.specifier, target)) continue;
    const place = `${row.path}:${row.line}`;
    if (!byLine.has(place)) byLine.set(place, { ...row, target });
  }
  return [...byLine.values()];
}

/** Whether an import names the class of `target`, and no other file of the package now declares that class. */
function hasLeft(model: Model, unit: string, specifier: string, target: string): boolean {
  const name = stemOf(target);
  if (!specifier.split(".").includes(name)) return false;
  return model.symbols.count({ name, unit }) === 0;
}
