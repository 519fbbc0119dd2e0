import type { Import } from "../facts/model.js";
import { ANY_IMPORT, trackedImport } from "../facts/surface.js";
import type { Family } from "../languages/catalog.js";
import type { Linker, Project } from "../languages/description.js";
import { semanticsOf } from "../languages/semantics.js";
import { unitsOf } from "../languages/units.js";
import { bulkInsert } from "../store/bulk-insert.js";
import { unitsSharing } from "../store/shared-names.js";
import type { Update } from "./update-context.js";

interface FileRow {
  id: number;
  path: string;
  family: Family;
  unit: string;
}

interface ImportRow {
  specifier: string;
  line: number;
  isTentative: number;
  status: string;
  unit: string | null;
  path: string | null;
}

/** Works out where imports lead: those of the files just parsed, or with `everywhere` all of them. */
export function linkImports(
  update: Update,
  project: Project,
  parsed: ReadonlyMap<number, Import[]>,
  { everywhere }: { everywhere: boolean },
): void {
  const { database, invalidation } = update;
  const linkers = new Map<Family, Linker>();
  const files = database.query<FileRow>("SELECT id, path, family, unit FROM files ORDER BY path").all();
  const unitsIn = (family: Family) => unitsOf(files.filter((file) => file.family === family));
  const storedImports = database.query<ImportRow>(
    "SELECT specifier, line, is_tentative AS isTentative, status, unit, path FROM imports WHERE file = ?",
  );

  for (const { id, path, family, unit } of files) {
    if (!everywhere && !parsed.has(id)) continue;
    const before = storedImports.all(id);
    const sharers = (name: string) => unitsSharing(database, family, name);
    const link = linkers.get(family) ?? semanticsOf(family).linker(project, unitsIn(family), sharers);
    linkers.set(family, link);

    const after = (parsed.get(id) ?? before).map(({ specifier, line, isTentative }): ImportRow => {
      const target = link(specifier, path);
      const place =
        typeof target === "string"
          ? { status: target, unit: null, path: null }
          : { status: "linked", unit: target.unit, path: target.path ?? null };
      return { specifier, line, isTentative: Number(isTentative), ...place };
    });

    const moved = movedSpecifiers(before, after);
    if (moved.length === 0 && !parsed.has(id)) continue;
    if (moved.length > 0) invalidation.names(family, unit, [ANY_IMPORT, ...moved.map(trackedImport)]);
    invalidation.file(id);

    database.query("DELETE FROM imports WHERE file = ?").run(id);
    const values = after.flatMap((row) => [
      id,
      row.specifier,
      row.line,
      row.isTentative,
      row.status,
      row.unit,
      row.path,
    ]);
    bulkInsert(database, "imports", 7, values);
  }
}

/** The specifiers that are new, gone, or lead somewhere else. */
function movedSpecifiers(before: readonly ImportRow[], after: readonly ImportRow[]): string[] {
  const destinations = (rows: readonly ImportRow[]) =>
    new Map(rows.map((row) => [row.specifier, `${row.status} ${row.unit} ${row.path}`]));
  const [old, current] = [destinations(before), destinations(after)];
  return [...new Set([...old.keys(), ...current.keys()])].filter(
    (specifier) => old.get(specifier) !== current.get(specifier),
  );
}
