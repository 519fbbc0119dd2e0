import type { Import } from "../facts/model.js";
import { ANY_IMPORT, trackedImport } from "../facts/surface.js";
import { loadLinking } from "../frameworks/libraries.js";
import type { Project } from "../languages/description.js";
import type { StoredFile } from "../store/files.js";
import { ImportTable, replaceImports, type StoredImport } from "../store/imports.js";
import { storeAutoImports } from "./auto-imports.js";
import { ImportLinker } from "./import-linker.js";
import type { Update } from "./update-context.js";

/** Works out where imports lead: those of the files just parsed, or with `everywhere` all but those `linked` already. */
export async function linkImports(
  update: Update,
  project: Project,
  files: readonly StoredFile[],
  parsed: ReadonlyMap<number, Import[]>,
  { everywhere, linked }: { everywhere: boolean; linked: ReadonlySet<number> },
): Promise<void> {
  const { database, invalidation } = update;
  const importers = files.filter(({ id }) => everywhere || parsed.has(id));
  const { semanticsOf, settingsOf } = await loadLinking(importers);
  if (everywhere) storeAutoImports(update, files, (family) => settingsOf(family, project));
  const linker = new ImportLinker(database, project, files, semanticsOf);
  const imports = new ImportTable(database);
  const stored = everywhere && linked.size === 0 ? imports.byFile() : undefined;

  for (const file of importers) {
    const { id, family, unit } = file;
    if (linked.has(id)) continue;
    const before = stored ? (stored.get(id) ?? []) : imports.inFile(id);
    const after = linker.rowsOf(file, parsed.get(id) ?? before, everywhere ? [] : before);
    const moved = movedSpecifiers(before, after);
    if (moved.length === 0 && !parsed.has(id)) continue;
    if (moved.length > 0) invalidation.names(family, unit, [ANY_IMPORT, ...moved.map(trackedImport)]);
    invalidation.file(id);

    replaceImports(database, id, after);
  }
}

const DESTINATION = ["specifier", "status", "unit", "path", "isUndeclared"] as const;

/** The specifiers that are new, gone, or lead somewhere else. */
function movedSpecifiers(before: readonly StoredImport[], after: readonly StoredImport[]): string[] {
  const isSame = (row: StoredImport, at: number) =>
    DESTINATION.every((column) => row[column] === after[at]?.[column]);
  if (before.length === after.length && before.every(isSame)) return [];
  const destinations = (rows: readonly StoredImport[]) =>
    new Map(rows.map((row) => [row.specifier, `${row.status} ${row.unit} ${row.path} ${row.isUndeclared}`]));
  const [old, current] = [destinations(before), destinations(after)];
  return [...new Set([...old.keys(), ...current.keys()])].filter(
    (specifier) => old.get(specifier) !== current.get(specifier),
  );
}
