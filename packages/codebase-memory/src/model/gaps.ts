import { counted } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import type { Family } from "../languages/catalog.js";
import { OUTLINED, isOutlined } from "../languages/outline/catalog.js";
import { readRecord } from "../store/meta.js";

export function callsAreOn(database: Database): boolean {
  return readRecord(database, "settings")?.calls ?? true;
}

export const CALLS_ARE_OFF = 'calls are not indexed: run "amk index --calls on"';

/** Says so, if some of these families are outlined. */
export function untracedLanguages(families: ReadonlySet<Family>): string[] {
  const names = OUTLINED.filter(({ grammar }) => families.has(grammar)).map(({ name }) => name);
  return names.length === 0 ? [] : [`calls and imports are not traced in ${names.join(", ")}`];
}

/** Why the index may lack calls in some language families, whatever the symbol. */
export function indexGaps(database: Database, families: ReadonlySet<Family>): string[] {
  if (!callsAreOn(database)) return [CALLS_ARE_OFF];
  const count = database.query<{ files: number }>(
    "SELECT count(*) AS files FROM files WHERE problem IS NOT NULL AND family = ?",
  );
  const files = [...families].reduce((sum, family) => sum + (count.get(family)?.files ?? 0), 0);
  const unread = `${counted(files, "source file")} could not be read in full (see "amk coverage")`;
  return [...untracedLanguages(families), ...(files === 0 ? [] : [unread])];
}

/** The families in which any call was seen. The others have definitions only, so nothing in them has a known user. */
export function familiesWithCalls(database: Database): Set<Family> {
  const sql = `SELECT DISTINCT family FROM files JOIN resolutions ON file = id WHERE resolved + external + loose > 0`;
  const rows = database.query<{ family: Family }>(sql).all();
  return new Set(rows.map(({ family }) => family).filter((family) => !isOutlined(family)));
}
