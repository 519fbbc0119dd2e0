// Copying rows from one file to another, as they are.
import type { Database } from "@amk/core/sqlite";
import { insertRows, UNLESS_PRESENT, type Row } from "../database.js";
import type { SqliteFile } from "./file.js";

/** The names of a database's tables. Only those of amk's own making are safe to put in SQL. */
export function tablesOf(database: Database): string[] {
  return database
    .query<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'")
    .all()
    .map(({ name }) => name);
}

/** The columns of a table, as a list for SQL. */
function columnsOf(database: Database, table: string): string {
  return database
    .query<{ name: string }>("SELECT name FROM pragma_table_info(?)")
    .all(table)
    .map(({ name }) => name)
    .join(", ");
}

/** Reads the columns that the target has, so that a foreign file cannot choose the names in a statement. */
export function rowsOf(source: SqliteFile, target: SqliteFile, table: string): Iterable<Row> {
  return source.native.query<Row>(`SELECT ${columnsOf(target.native, table)} FROM ${table}`).iterate();
}

export async function copyTable(source: SqliteFile, target: SqliteFile, table: string): Promise<void> {
  for (const row of rowsOf(source, target, table)) await insertRows(target, table, [row], UNLESS_PRESENT);
}
