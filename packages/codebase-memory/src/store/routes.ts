import type { Database, SqlValue } from "@amk/core/sqlite";
import type { Family } from "../languages/catalog.js";
import { bulkInsert } from "./bulk-insert.js";

export interface Route {
  /** In capitals: `ANY` for a route that takes them all, and `WS` for a WebSocket. */
  method: string;
  /** The full path, in its framework's syntax. `{?}` is a part that only running the program would tell. */
  route: string;
  framework: string;
  /** Whether it is declared, or mounted, only under some condition. */
  conditional: boolean;
  /** Where it is declared. */
  path: string;
  line: number;
  /** The name is empty for a function written in place. One that is not found in the project has no place. */
  handler: { name: string; path?: string; line?: number; endLine?: number };
}

interface RouteRow extends Omit<Route, "conditional" | "handler"> {
  is_conditional: number;
  handler_name: string;
  handler_path: string | null;
  handler_line: number | null;
  handler_end_line: number | null;
}

/** Those whose prefix is unknown come last. With `handledBySymbols`, only those whose handler is a symbol. */
export function readRoutes(database: Database, { handledBySymbols = false } = {}): Route[] {
  const rows = database
    .query<RouteRow>(
      "SELECT * FROM routes WHERE NOT ? OR handler IS NOT NULL ORDER BY route, method, path, line",
    )
    .all(Number(handledBySymbols));
  return rows.map((row) => ({
    method: row.method,
    route: row.route,
    framework: row.framework,
    conditional: row.is_conditional === 1,
    path: row.path,
    line: row.line,
    handler: {
      name: row.handler_name,
      path: row.handler_path ?? undefined,
      line: row.handler_line ?? undefined,
      endLine: row.handler_end_line ?? undefined,
    },
  }));
}

/** `values` holds the rows of the table `routes`, laid end to end. */
export function writeRoutes(database: Database, values: readonly SqlValue[]): void {
  bulkInsert(database, "routes", 11, values);
}

export function eraseRoutes(database: Database): void {
  database.exec("DELETE FROM routes; DELETE FROM meta WHERE key = 'routes'");
}

/** The indexed files that are not tests. `signs` is null for a file that has not been searched since its last edit. */
export function filesWithSigns(database: Database) {
  const sql = `SELECT id, path, unit, family, signs FROM files LEFT JOIN sketches ON file = id
    WHERE digest IS NOT NULL AND NOT is_test ORDER BY path`;
  return database
    .query<{ id: number; path: string; unit: string; family: Family; signs: string | null }>(sql)
    .all();
}

export function writeSigns(database: Database, file: number, signs: string): void {
  database.query("INSERT INTO sketches VALUES (?, ?, NULL)").run(file, signs);
}

export function writeSketch(database: Database, file: number, encoded: Uint8Array): void {
  database.query("UPDATE sketches SET encoded = ? WHERE file = ?").run(encoded, file);
}

export function readSketch(database: Database, file: number): Uint8Array | undefined {
  const sql = "SELECT encoded FROM sketches WHERE file = ?";
  return database.query<{ encoded: Uint8Array | null }>(sql).get(file)?.encoded ?? undefined;
}
