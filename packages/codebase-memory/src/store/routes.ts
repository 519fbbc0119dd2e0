import type { Database } from "@amk/core/sqlite";
import type { Code } from "../languages/sketch/code.js";
import { bulkInsert } from "./bulk-insert.js";
import { decodeJson, encodeJson } from "./facts.js";
import { readBytes, writeBytes, writeRecord, type RoutesState } from "./meta.js";
import { writeRequests, type StoredRequest } from "./requests.js";

export interface Route {
  /** In capitals: `ANY` for a route that takes them all, and `WS` for a WebSocket. */
  method: string;
  /** The full path, in its framework's syntax. `{?}` is a part that only running the program would tell. */
  route: string;
  /** The name from which its framework makes its URL, with any namespace. */
  name?: string;
  framework: string;
  /** Whether it is declared, or mounted, only under some condition. */
  conditional: boolean;
  /** Where it is declared. */
  path: string;
  line: number;
  /** The name is empty for a function written in place. One that is not found in the project has no place. */
  handler: { name: string; path?: string; line?: number; endLine?: number };
  /** The other functions that the handler's wrapper was given, if nothing shows which of them answers the request. */
  alternatives?: Required<Route["handler"]>[];
}

interface RouteRow extends Omit<Route, "conditional" | "handler" | "alternatives" | "name"> {
  name: string | null;
  is_conditional: number;
  handler_name: string;
  handler_path: string | null;
  handler_line: number | null;
  handler_end_line: number | null;
  alternatives: Uint8Array | null;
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
    ...(row.name !== null && { name: row.name }),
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
    ...(row.alternatives && { alternatives: decodeJson<Route["alternatives"]>(row.alternatives) }),
  }));
}

export function eraseRoutes(database: Database): void {
  database.exec("DELETE FROM routes; DELETE FROM requests; DELETE FROM meta WHERE key = 'routes'");
}

/** Traces outlast edits, and hold paths and URLs from the files that they ran. */
export function eraseTraces(database: Database): void {
  database.exec("DELETE FROM meta WHERE key GLOB 'trace: *'");
}

export interface TracedRoute extends Route {
  /** The id of its handler, if that is a symbol. */
  symbol: number | undefined;
}

/** What a file is searched for signs of. */
export type SignKind = "routes" | "requests";

/** What tracing routes keeps in the index. A file's signs and sketch last until it changes, and the routes until any does. */
export class RouteCache {
  constructor(private readonly database: Database) {}

  /** The signs of frameworks in each file that has been searched, by the file's id. */
  signs(kind: SignKind): Map<number, string[]> {
    const rows = this.database
      .query<{ file: number; signs: string }>(
        `SELECT file, ${kind} AS signs FROM sketches WHERE ${kind} IS NOT NULL`,
      )
      .all();
    return new Map(rows.map(({ file, signs }) => [file, signs.split("\n").filter(Boolean)]));
  }

  keepSigns(kind: SignKind, file: number, signs: readonly string[]): void {
    this.#keep(file, kind, signs.join("\n"));
  }

  sketch(file: number): Code | undefined {
    const sql = "SELECT encoded FROM sketches WHERE file = ?";
    const encoded = this.database.query<{ encoded: Uint8Array | null }>(sql).get(file)?.encoded;
    return encoded ? decodeJson<Code>(encoded) : undefined;
  }

  /** Without `encoded`, it notes that the file could not be sketched. */
  keepSketch(file: number, encoded = encodeJson({ op: "unknown" } satisfies Code)): void {
    this.#keep(file, "encoded", encoded);
  }

  /** What the last trace of this name left, which outlasts edits. */
  trace<Trace>(name: string): Trace | undefined {
    const bytes = readBytes(this.database, `trace: ${name}`);
    return bytes && decodeJson<Trace>(bytes);
  }

  keepTrace(name: string, trace: object): void {
    writeBytes(this.database, `trace: ${name}`, encodeJson(trace));
  }

  #keep(file: number, column: SignKind | "encoded", value: string | Uint8Array): void {
    const update = `ON CONFLICT (file) DO UPDATE SET ${column} = excluded.${column}`;
    this.database.query(`INSERT INTO sketches (file, ${column}) VALUES (?, ?) ${update}`).run(file, value);
  }

  /** Of two rows for one route, the first is kept. */
  replaceRoutes(
    routes: readonly TracedRoute[],
    requests: readonly StoredRequest[],
    state: RoutesState,
  ): void {
    const values = routes.flatMap(
      ({ route, method, path, line, framework, conditional, handler, symbol, alternatives, name }) => [
        route,
        method,
        path,
        line,
        framework,
        Number(conditional),
        handler.name,
        ...[symbol, handler.path, handler.line, handler.endLine].map((value) => value ?? null),
        alternatives?.length ? encodeJson(alternatives) : null,
        name ?? null,
      ],
    );
    eraseRoutes(this.database);
    bulkInsert(this.database, "routes", 13, values);
    writeRequests(this.database, requests);
    writeRecord(this.database, "routes", state);
  }
}
