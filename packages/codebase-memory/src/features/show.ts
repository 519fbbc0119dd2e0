import { page, type Page, type PageRequest } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { readProjectSource } from "../indexer/source-files.js";
import { lookUpSymbol } from "../model/lookup.js";
import type { Model } from "../model/model.js";
import { columnsOf, withFate, type SymbolWithFate, type TableColumn } from "../model/schema/tables.js";

export interface SymbolSource extends SymbolWithFate {
  /** For a table: its columns after all migrations. */
  columns?: TableColumn[];
  /** Where `source` begins: at its decorators or first overload. */
  startLine: number;
  /** Read from the file, with secrets removed. */
  source: string;
}

export interface Sources extends Page<SymbolSource> {
  suggestions: string[];
}

export function show(model: Model, symbol: string, request: PageRequest): Sources {
  const { matches, suggestions } = lookUpSymbol(model, symbol);
  const { items, total } = page(matches, request);

  const sources = items.map((row) => {
    const lines = readProjectSource(model.root, row.path, Infinity).split("\n");
    const source = redact(lines.slice(row.startLine - 1, row.endLine).join("\n"));
    const columns = columnsOf(model, row);
    return { ...withFate(model, row), ...(columns && { columns }), startLine: row.startLine, source };
  });
  return { items: sources, total, suggestions };
}
