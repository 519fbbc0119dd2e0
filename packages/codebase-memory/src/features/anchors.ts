import type { CodeAnchor, LocatedSymbol } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import { idRange } from "../store/schema.js";
import { fileAt } from "../model/files.js";
import { lastPartOf } from "../model/lookup.js";
import { selectSymbols, type SymbolRow } from "../model/symbols.js";

/** Unlike a query's argument, an anchor is exact: a near miss must read as gone. */
export function anchored(database: Database, { path, symbol }: CodeAnchor): SymbolRow[] {
  const name = lastPartOf(symbol);
  const inPlace =
    path === undefined
      ? selectSymbols(database, "s.name = ?", name)
      : selectSymbols(
          database,
          "s.name = ? AND s.id BETWEEN ? AND ?",
          name,
          ...idRange(fileAt(database, path)?.id ?? -1),
        );
  const exact = inPlace.filter((row) => row.qualifiedName === symbol);
  return exact.length > 0 ? exact : inPlace.filter((row) => row.qualifiedName.endsWith(`.${symbol}`));
}

/** It scans, since only an anchor that has been lost asks. */
export function withFingerprints(database: Database, fingerprints: readonly string[]): SymbolRow[] {
  return selectSymbols(
    database,
    "s.fingerprint IN (SELECT value FROM json_each(?))",
    JSON.stringify(fingerprints),
  );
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
