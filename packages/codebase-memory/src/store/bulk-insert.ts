import type { Database, SqlValue } from "@amk/core/sqlite";

/** Most of an insert's cost is the call into SQLite, so rows go in several at a time. */
const BATCHES = [32, 4, 1];

/** Inserts rows that are laid end to end in `values`, leaving out any whose key is there already. */
export function bulkInsert(
  database: Database,
  table: string,
  columns: number,
  values: readonly SqlValue[],
): void {
  let at = 0;
  for (const rows of BATCHES) {
    const size = rows * columns;
    if (values.length - at < size) continue;
    const row = `(${"?,".repeat(columns - 1)}?)`;
    const statement = database.query(
      `INSERT OR IGNORE INTO ${table} VALUES ${`${row},`.repeat(rows - 1)}${row}`,
    );
    for (; values.length - at >= size; at += size) statement.run(...values.slice(at, at + size));
  }
}
