import type { Database, SqlValue } from "@amk/core/sqlite";

export type Row = Record<string, SqlValue>;

/** The names of a database's tables. Only those of amk's own making are safe to put in SQL. */
export function tablesOf(database: Database): string[] {
  return database
    .query<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'")
    .all()
    .map(({ name }) => name);
}

/** The columns of a table, as a list for SQL. */
export function columnsOf(database: Database, table: string): string {
  return database
    .query<{ name: string }>("SELECT name FROM pragma_table_info(?)")
    .all(table)
    .map(({ name }) => name)
    .join(", ");
}

/** Inserts a row unless one of its keys is taken. Returns the new row's id, if it was inserted. */
export function insertRow(database: Database, table: string, row: Row): number | undefined {
  const columns = Object.keys(row);
  const values = columns.map(() => "?").join(", ");
  const { changes, lastInsertRowid } = database
    .query(`INSERT INTO ${table} (${columns.join(", ")}) VALUES (${values}) ON CONFLICT DO NOTHING`)
    .run(...Object.values(row));
  return changes > 0 ? lastInsertRowid : undefined;
}

/** Reads the columns that the target has, so that a foreign file cannot choose the names in a statement. */
export function rowsOf(source: Database, target: Database, table: string): Iterable<Row> {
  return source.query<Row>(`SELECT ${columnsOf(target, table)} FROM ${table}`).iterate();
}

export function copyTable(source: Database, target: Database, table: string): void {
  for (const row of rowsOf(source, target, table)) insertRow(target, table, row);
}
