// What tools import for a file depends on their configuration and on which files exist, so it is kept between updates.
import type { Database } from "@amk/core/sqlite";
import { AUTO_IMPORTS, EVERY_UNIT } from "../facts/surface.js";
import type { Family } from "../languages/catalog.js";
import type { AutoImports, ImportSettings } from "../languages/import-rules.js";
import { readRecord, writeRecord } from "../store/meta.js";
import type { Update } from "./update-context.js";

/** Stores each family's auto-imports. If they have changed, every file that looked among them is resolved again. */
export function storeAutoImports(
  { database, invalidation }: Update,
  files: readonly { family: Family }[],
  settingsOf: (family: Family) => readonly ImportSettings[],
): void {
  const all: Record<string, AutoImports[]> = {};
  for (const family of new Set(files.map((file) => file.family))) {
    const current = settingsOf(family).flatMap(({ autoImports = [] }) => autoImports);
    if (JSON.stringify(current) !== JSON.stringify(storedAutoImports(database, family)))
      invalidation.names(family, EVERY_UNIT, [AUTO_IMPORTS]);
    if (current.length > 0) all[family] = current;
  }
  writeRecord(database, "autoImports", all);
}

export function storedAutoImports(database: Database, family: Family): AutoImports[] {
  return readRecord(database, "autoImports")?.[family] ?? [];
}
