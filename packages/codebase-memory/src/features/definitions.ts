import { page, type Page, type PageRequest } from "@amk/core/output";
import { isType } from "../facts/symbol-kinds.js";
import { directSubtypes, directSupertypes, overridden, overriders } from "../model/hierarchy.js";
import { lookUpSymbol } from "../model/lookup.js";
import type { Model, SymbolRow } from "../model/model.js";
import { columnsOf, withFate, type SymbolWithFate, type TableColumn } from "../model/schema/tables.js";
import { targetOf, type Target } from "../model/uses.js";
import type { NamedInText } from "./named-in-text.js";
import type { UndefinedName } from "./undefined-name.js";

/** A type has the first two lists, and a method the others. They hold only what is in the project. */
export interface Definition extends SymbolWithFate {
  /** For a table: its columns after all migrations. */
  columns?: TableColumn[];
  supertypes?: Page<Target>;
  subtypes?: Page<Target>;
  overrides?: Page<Target>;
  overriddenBy?: Page<Target>;
}

/** `dependencies` and `limits` are empty when the project defines the symbol. */
export interface Definitions extends Page<Definition>, UndefinedName {
  /** Near matches, when there is no such symbol. */
  suggestions: string[];
  /** The files, named queries and named templates with that name. They are sought if no symbol but a column has it. */
  inText?: NamedInText[];
}

export function definitions(model: Model, symbol: string, request: PageRequest): Definitions {
  const { matches, suggestions } = lookUpSymbol(model, symbol);
  const { items, total } = page(matches, request);
  return {
    items: items.map((row) => withRelatives(model, row, request.limit)),
    total,
    suggestions,
    dependencies: [],
    limits: [],
  };
}

function withRelatives(model: Model, row: SymbolRow, limit: number | undefined): Definition {
  const list = (find: (model: Model, symbol: SymbolRow) => SymbolRow[]) => {
    const found = find(model, row).sort((a, b) => a.isTest - b.isTest);
    return page(found.map(targetOf), { limit });
  };
  const symbol = withFate(model, row);
  const columns = columnsOf(model, row);
  if (columns) return { ...symbol, columns, supertypes: list(() => []), subtypes: list(() => []) };
  if (isType(row)) return { ...symbol, supertypes: list(directSupertypes), subtypes: list(directSubtypes) };
  if (row.kind === "method")
    return { ...symbol, overrides: list(overridden), overriddenBy: list(overriders) };
  return symbol;
}
