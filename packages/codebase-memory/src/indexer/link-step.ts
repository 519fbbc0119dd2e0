import type { Import } from "../facts/model.js";
import { ANY_IMPORT, trackedImport } from "../facts/surface.js";
import { loadLinking } from "../frameworks/libraries.js";
import type { Family } from "../languages/catalog.js";
import type { Linker, Project } from "../languages/description.js";
import { unitsOf } from "../languages/units.js";
import type { StoredFile } from "../store/files.js";
import { ImportTable, replaceImports, type StoredImport } from "../store/imports.js";
import { unitsSharing } from "../store/shared-names.js";
import { storeAutoImports } from "./auto-imports.js";
import { declaredPackages } from "./declared-packages.js";
import type { Update } from "./update-context.js";

/** Works out where imports lead: those of the files just parsed, or with `everywhere` all of them. */
export async function linkImports(
  update: Update,
  project: Project,
  files: readonly StoredFile[],
  parsed: ReadonlyMap<number, Import[]>,
  { everywhere }: { everywhere: boolean },
): Promise<void> {
  const { database, invalidation } = update;
  const importers = files.filter(({ id }) => everywhere || parsed.has(id));
  const { semanticsOf, settingsOf } = await loadLinking(importers);
  if (everywhere) storeAutoImports(update, files, (family) => settingsOf(family, project));
  const linkers = new Map<Family, Linker>();

  const unitsIn = (family: Family) => unitsOf(files.filter((file) => file.family === family));
  const imports = new ImportTable(database);
  const stored = everywhere ? imports.byFile() : undefined;
  let declared: Set<string> | undefined;
  const isUndeclared = (family: Family, specifier: string) => {
    const name = semanticsOf(family).dependencies?.packageOf(specifier);
    return name !== undefined && !(declared ??= declaredPackages(project)).has(name);
  };

  for (const { id, path, family, unit } of importers) {
    const before = stored ? (stored.get(id) ?? []) : imports.inFile(id);
    const sharers = (name: string) => unitsSharing(database, family, name);
    const link = linkers.get(family) ?? semanticsOf(family).linker(project, unitsIn(family), sharers);
    linkers.set(family, link);

    const after = (parsed.get(id) ?? before).map(({ specifier, line, isTentative }): StoredImport => {
      const target = link(specifier, path);
      const place: Pick<StoredImport, "status" | "unit" | "path"> =
        typeof target === "string"
          ? { status: target, unit: null, path: null }
          : { status: "linked", unit: target.unit, path: target.path ?? null };
      // While the manifests are unchanged, an edit need not read them again.
      const known = everywhere ? undefined : before.find((row) => row.specifier === specifier);
      const doubt = target === "external" && (known?.isUndeclared ?? isUndeclared(family, specifier));
      return { specifier, line, isTentative: Number(isTentative), ...place, isUndeclared: Number(doubt) };
    });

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
