// Names that are found without an import, from anywhere in the project.
import type { Database } from "@amk/core/sqlite";
import type { Family } from "../languages/catalog.js";
import { bulkInsert } from "./bulk-insert.js";

/** Returns the names that the file has begun or ceased to share. */
export function replaceSharedNames(database: Database, file: number, names: readonly string[]): string[] {
  const rows = database.query<{ name: string }>("SELECT name FROM shared_names WHERE file = ?").all(file);
  const [before, after] = [new Set(rows.map(({ name }) => name)), new Set(names)];
  const gone = [...before].filter((name) => !after.has(name));
  const added = [...after].filter((name) => !before.has(name));

  for (const name of gone)
    database.query("DELETE FROM shared_names WHERE file = ? AND name = ?").run(file, name);
  bulkInsert(
    database,
    "shared_names",
    2,
    added.flatMap((name) => [file, name]),
  );
  return [...gone, ...added];
}

export function unitsSharing(database: Database, family: Family, name: string): string[] {
  return database
    .query<{ unit: string }>(
      "SELECT DISTINCT unit FROM shared_names JOIN files ON id = file WHERE name = ? AND family = ? ORDER BY unit",
    )
    .all(name, family)
    .map(({ unit }) => unit);
}
