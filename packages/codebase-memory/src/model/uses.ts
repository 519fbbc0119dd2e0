import type { Database } from "@amk/core/sqlite";
import type { SiteKind } from "../facts/model.js";
import type { Via } from "../indexer/resolve/values.js";
import { EDGE_KIND, VIAS, fileOf } from "../store/schema.js";
import type { SymbolRow } from "./symbols.js";

/** A place in the code, and the symbol that it is in: `null` at the top level of a file. */
export interface Place {
  path: string;
  line: number;
  from: string | null;
}

export interface Target {
  name: string;
  qualifiedName: string;
  path: string;
  line: number;
}

/** A use of a symbol that was traced to its definition. */
export interface Use extends Place {
  to: Target;
  via: Via;
}

export function targetOf({ name, qualifiedName, path, line }: Target): Target {
  return { name, qualifiedName, path, line };
}

export function viaOf(code: number): Via {
  return VIAS[code] ?? "scope";
}

/** Written code comes before tests and generated code. */
export const PLACE_ORDER = "f.is_test, f.is_generated, f.path, e.line, s.qualified_name";

/** Joins the rows of `e`, edges or loose calls, to their file `f` and the symbol `s` around them. */
export const PLACE_JOINS = `JOIN files f ON f.id = ${fileOf("e.source")} LEFT JOIN symbols s ON s.id = e.source`;

export function usesOf(database: Database, symbol: SymbolRow, kind: SiteKind): Use[] {
  const sql = `
    SELECT f.path, e.line, s.qualified_name AS "from", e.via FROM edges e ${PLACE_JOINS}
    WHERE e.target = ? AND e.kind = ? ORDER BY ${PLACE_ORDER}`;
  const to = targetOf(symbol);
  return database
    .query<Place & { via: number }>(sql)
    .all(symbol.id, EDGE_KIND[kind])
    .map(({ path, line, from, via }) => ({ path, line, from, to, via: viaOf(via) }));
}
