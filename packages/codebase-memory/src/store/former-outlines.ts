// The symbols that files used to have: before an edit, so that a comparison with git need not parse the old versions,
// and as earlier releases read them, so that stored anchors still hold.
import type { Database } from "@amk/core/sqlite";
import type { Outlined } from "../facts/describe-symbols.js";
import { damaged } from "./meta.js";
import { idRange } from "./schema.js";

/** The oldest outlines are deleted first. A missing outline is parsed again, so the limit costs only time. */
const MAX_OUTLINES = 1000;

/** Call it before the file's rows are erased. */
export function keepOutline(database: Database, file: number): void {
  const keep = `
    INSERT OR REPLACE INTO former_outlines (path, digest, symbols)
    SELECT path, digest, (
      SELECT json_group_array(json_object(
        'name', name, 'qualifiedName', qualified_name, 'kind', kind, 'line', line, 'startLine', start_line,
        'endLine', end_line, 'signature', signature, 'fingerprint', fingerprint, 'isLocal', is_local))
      FROM symbols WHERE id BETWEEN ? AND ?)
    FROM files WHERE id = ? AND digest IS NOT NULL`;
  database.query(keep).run(...idRange(file), file);
  database
    .query("DELETE FROM former_outlines WHERE id <= (SELECT max(id) FROM former_outlines) - ?")
    .run(MAX_OUTLINES);
}

/** A file that leaves the index, perhaps by an ignore rule, must leave nothing in it. */
export function forgetOutlines(database: Database, path: string): void {
  database.query("DELETE FROM former_outlines WHERE path = ?").run(path);
}

/** The symbols that the file had when it had this digest. */
export function formerOutline(database: Database, path: string, digest: string): Outlined[] | undefined {
  const row = database
    .query<{ symbols: string }>("SELECT symbols FROM former_outlines WHERE path = ? AND digest = ?")
    .get(path, digest);
  return outlineIn(row);
}

export function writeFormerReading(database: Database, file: number, symbols: readonly Outlined[]): void {
  database.query("INSERT INTO former_readings VALUES (?, ?)").run(file, JSON.stringify(symbols));
}

export function formerReading(database: Database, path: string): Outlined[] | undefined {
  const sql = "SELECT former.symbols FROM former_readings former JOIN files ON id = file WHERE path = ?";
  return outlineIn(database.query<{ symbols: string }>(sql).get(path));
}

function outlineIn(row: { symbols: string } | undefined): Outlined[] | undefined {
  try {
    return row && JSON.parse(row.symbols);
  } catch (cause) {
    throw damaged(cause);
  }
}
