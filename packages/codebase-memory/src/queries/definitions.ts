import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import { lookUpSymbol } from "./lookup.js";
import { toCodeSymbol, type CodeSymbol } from "./symbols.js";

export interface Definitions extends Page<CodeSymbol> {
  /** Near matches, when there is no such symbol. */
  suggestions: string[];
}

export function definitions(database: Database, symbol: string, request: PageRequest): Definitions {
  const { matches, suggestions } = lookUpSymbol(database, symbol);
  return { ...page(matches.map(toCodeSymbol), request), suggestions };
}
