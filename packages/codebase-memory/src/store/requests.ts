import type { Database } from "@amk/core/sqlite";
import { bulkInsert } from "./bulk-insert.js";

interface RouteKey {
  method: string;
  route: string;
  /** Where it is declared. */
  path: string;
  line: number;
}

interface Request {
  /** The symbol, or the file's top level, that makes it. */
  source: number;
  path: string;
  line: number;
  method: string;
  certain: boolean;
}

export interface StoredRequest extends Request {
  route: RouteKey & {
    endLine?: number;
    symbol: number | undefined;
    handler: { path?: string; line?: number; endLine?: number };
  };
}

export interface RequestRow extends Request {
  route: RouteKey & { endLine: number };
  /** For a handler outside the project, this is the route's declaration. One that is in place is no top-level symbol or member. */
  handler: { path: string; line: number; endLine: number; isInPlace: boolean };
}

/** Of two rows for one link, the certain one is kept. */
export function writeRequests(database: Database, requests: readonly StoredRequest[]): void {
  const values = requests
    .toSorted((a, b) => Number(b.certain) - Number(a.certain))
    .flatMap(({ source, path, line, method, certain, route }) => {
      const { path: home = route.path, line: start = route.line, endLine = start } = route.handler;
      const served = [
        route.route,
        route.method,
        route.path,
        route.line,
        route.endLine ?? route.line,
        route.symbol ?? null,
      ];
      return [source, path, line, method, Number(certain), ...served, home, start, endLine];
    });
  bulkInsert(database, "requests", 14, values);
}

interface Row extends Omit<Request, "certain"> {
  is_certain: number;
  route: string;
  route_method: string;
  route_path: string;
  route_line: number;
  route_end_line: number;
  handler_path: string;
  handler_line: number;
  handler_end_line: number;
  is_in_place: number;
}

export function readRequests(database: Database): RequestRow[] {
  const sql = `SELECT requests.*, coalesce(symbols.is_local, 1) AS is_in_place
    FROM requests LEFT JOIN symbols ON symbols.id = handler ORDER BY path, requests.line, route, route_method`;
  return database
    .query<Row>(sql)
    .all()
    .map((row) => ({
      source: row.source,
      path: row.path,
      line: row.line,
      method: row.method,
      certain: row.is_certain === 1,
      route: {
        method: row.route_method,
        route: row.route,
        path: row.route_path,
        line: row.route_line,
        endLine: row.route_end_line,
      },
      handler: {
        path: row.handler_path,
        line: row.handler_line,
        endLine: row.handler_end_line,
        isInPlace: row.is_in_place === 1,
      },
    }));
}
