import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import { isType } from "../facts/symbol-kinds.js";
import { directSubtypes, directSupertypes, overridden, overriders } from "../model/hierarchy.js";
import { lookUpSymbol } from "../model/lookup.js";
import { toCodeSymbol, type CodeSymbol, type SymbolRow } from "../model/symbols.js";
import { targetOf, type Target } from "../model/uses.js";

/** A type has the first two lists, and a method the others. They hold only what is in the project. */
export interface Definition extends CodeSymbol {
  supertypes?: Page<Target>;
  subtypes?: Page<Target>;
  overrides?: Page<Target>;
  overriddenBy?: Page<Target>;
}

export interface Definitions extends Page<Definition> {
  /** Near matches, when there is no such symbol. */
  suggestions: string[];
}

export function definitions(database: Database, symbol: string, request: PageRequest): Definitions {
  const { matches, suggestions } = lookUpSymbol(database, symbol);
  const { items, total } = page(matches, request);
  return { items: items.map((row) => withRelatives(database, row, request.limit)), total, suggestions };
}

function withRelatives(database: Database, row: SymbolRow, limit: number | undefined): Definition {
  const list = (find: (database: Database, symbol: SymbolRow) => SymbolRow[]) => {
    const found = find(database, row).sort((a, b) => a.isTest - b.isTest);
    return page(found.map(targetOf), { limit });
  };
  const symbol = toCodeSymbol(row);
  if (isType(row)) return { ...symbol, supertypes: list(directSupertypes), subtypes: list(directSubtypes) };
  if (row.kind === "method")
    return { ...symbol, overrides: list(overridden), overriddenBy: list(overriders) };
  return symbol;
}
