import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Database, SqlValue } from "@amk/core/sqlite";
import { readRecord } from "../../store/meta.js";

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

export interface Routes extends Page<Route> {
  /** How many there are in the project, whatever the pattern. */
  totalWithoutFilters: number;
  /** False if the program was too large to trace to its end. */
  complete: boolean;
}

interface RouteRow extends Omit<Route, "conditional" | "handler"> {
  is_conditional: number;
  handler_name: string;
  handler_path: string | null;
  handler_line: number | null;
  handler_end_line: number | null;
}

/** The routes that meet a condition on `r`. Those whose prefix is unknown come last. */
export function selectRoutes(database: Database, condition: string, ...parameters: SqlValue[]): Route[] {
  const rows = database
    .query<RouteRow>(`SELECT * FROM routes r WHERE ${condition} ORDER BY route, method, path, line`)
    .all(...parameters);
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

export function routes(database: Database, pattern: string | undefined, request: PageRequest): Routes {
  const all = selectRoutes(database, "TRUE");
  const terms = pattern?.trim().split(/\s+/) ?? [];
  const found = all.filter((route) => terms.every((term) => matches(route, term)));
  const complete = readRecord(database, "routes")?.isComplete ?? false;
  return { ...page(found, request), totalWithoutFilters: all.length, complete };
}

const METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY|WS)$/i;

/** A term is a method; a path that the route would serve; or text in its path, its handler or its file. */
function matches({ method, route, handler, path }: Route, term: string): boolean {
  if (METHOD.test(term)) return method === term.toUpperCase() || (method === "ANY" && !/^ws$/i.test(term));
  if (term.startsWith("/")) return holds(route, term) || serves(route, term);
  return [route, handler.name, handler.path ?? path].some((text) => holds(text, term));
}

/** `*` stands for any text. */
function holds(text: string, term: string): boolean {
  const lower = text.toLowerCase();
  let from = 0;
  for (const piece of term.toLowerCase().split("*")) {
    const at = lower.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return true;
}

const PARAMETER = /[:{<[(*]/;
const CATCH_ALL = /^\*|<path:|:path\}|\.\.\.|\{\*/;

function serves(route: string, url: string): boolean {
  // A regular expression's `[^/]` does not end a segment.
  const segmentsOf = (path: string) => path.split(/\/(?![^[/]*\](?!\]*(?:\/|$)))/).filter(Boolean);
  const wanted = segmentsOf(url.replace(/[?#].*/, ""));
  const own = segmentsOf(route);
  const isOpen = own[0] === "{?}";
  const known = isOpen ? own.slice(1) : own;
  const given = isOpen ? wanted.slice(-known.length) : wanted;

  const fits =
    given.length === known.length || (given.length > known.length && CATCH_ALL.test(known.at(-1) ?? ""));
  return fits && known.every((segment, position) => segment === given[position] || PARAMETER.test(segment));
}
