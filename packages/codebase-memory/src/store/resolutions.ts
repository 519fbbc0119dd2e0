// What resolving a file gave, and what the resolver read to get there.
import type { Database } from "@amk/core/sqlite";
import type { CallCounts, Occurrence } from "../facts/occurrences.js";
import type { Family } from "../languages/catalog.js";
import { writeOccurrences } from "./occurrences.js";

/** Hashes of the units and of the names that the resolver read for one file. */
export interface StoredTrace {
  units: Uint8Array;
  names: Uint8Array;
}

export function writeResolution(
  database: Database,
  file: number,
  occurrences: readonly Occurrence[],
  { traced, external, unknown }: CallCounts,
  { units, names }: StoredTrace,
): void {
  eraseResolution(database, file);
  writeOccurrences(database, file, occurrences);
  database
    .query("INSERT INTO resolutions VALUES (?, ?, ?, ?, ?, ?)")
    .run(file, traced, external, unknown, units, names);
}

export function eraseResolution(database: Database, file: number): void {
  database.query("DELETE FROM occurrences WHERE file = ?").run(file);
  database.query("DELETE FROM resolutions WHERE file = ?").run(file);
}

/** With `unit`, it leaves out most of the traces whose units lack those bytes. */
export function readTraces(database: Database, unit?: Uint8Array): (StoredTrace & { file: number })[] {
  const sql = "SELECT file, units, names FROM resolutions WHERE ?1 IS NULL OR instr(units, ?1)";
  return database.query<StoredTrace & { file: number }>(sql).all(unit ?? null);
}

export function countCalls(database: Database): CallCounts {
  const sql =
    "SELECT total(traced) AS traced, total(external) AS external, total(unknown) AS unknown FROM resolutions";
  return database.query<CallCounts>(sql).get() ?? { traced: 0, external: 0, unknown: 0 };
}

export function familiesThatCall(database: Database): Family[] {
  const sql =
    "SELECT DISTINCT family FROM files JOIN resolutions ON file = id WHERE traced + external + unknown > 0";
  return database
    .query<{ family: Family }>(sql)
    .all()
    .map(({ family }) => family);
}
