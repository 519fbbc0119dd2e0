import type { CodeAnchor, LocatedSymbol } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import { lastPartOf } from "./lookup.js";
import { selectSymbols, type SymbolRow } from "./symbols.js";

/** Unlike a query's argument, an anchor is exact: a near miss must read as gone. */
export function anchored(database: Database, { path, symbol }: CodeAnchor): SymbolRow[] {
  const inPlace = selectSymbols(database, "s.name = ?", lastPartOf(symbol)).filter(
    (row) => path === undefined || row.path === path,
  );
  const exact = inPlace.filter((row) => row.qualifiedName === symbol);
  return exact.length > 0 ? exact : inPlace.filter((row) => row.qualifiedName.endsWith(`.${symbol}`));
}

export function dependents(database: Database, anchor: CodeAnchor): SymbolRow[] {
  const ids = JSON.stringify(anchored(database, anchor).map(({ id }) => id));
  const uses =
    "s.id IN (SELECT source FROM edges WHERE target IN (SELECT value FROM json_each(?)) AND source <> target)";
  return selectSymbols(database, uses, ids);
}

export function located({
  name,
  qualifiedName,
  kind,
  path,
  line,
  endLine,
  fingerprint,
}: LocatedSymbol): LocatedSymbol {
  return { name, qualifiedName, kind, path, line, endLine, fingerprint };
}
