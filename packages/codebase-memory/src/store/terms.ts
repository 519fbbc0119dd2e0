import type { Database } from "@amk/core/sqlite";
import { FileTerms } from "../facts/passage-terms.js";
import { damaged } from "./meta.js";

export function writeTerms(database: Database, path: string, encoded: Uint8Array, digest?: string): void {
  database.query("INSERT OR REPLACE INTO terms VALUES (?, ?, ?)").run(path, encoded, digest ?? null);
}

export function eraseTerms(database: Database, path: string): void {
  database.query("DELETE FROM terms WHERE path = ?").run(path);
}

/** The parsed files that have no terms yet. An update erases those of each file that it parses again. */
export function filesWithoutTerms(database: Database): { id: number; path: string; digest: string }[] {
  const sql =
    "SELECT id, path, digest FROM files WHERE digest IS NOT NULL AND path NOT IN (SELECT path FROM terms)";
  return database.query<{ id: number; path: string; digest: string }>(sql).all();
}

/** By path: source files and documents alike. */
export function readTerms(database: Database): Map<string, FileTerms> {
  const rows = database.query<{ path: string; encoded: Uint8Array }>("SELECT path, encoded FROM terms").all();
  const all = new Map(rows.map(({ path, encoded }) => [path, new FileTerms(encoded)]));
  for (const { isWhole } of all.values()) if (!isWhole) throw damaged();
  return all;
}
