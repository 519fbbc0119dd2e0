// What the migrations say about the symbols that are tables and columns.
import { SCHEMA_FAMILY } from "../../languages/schemas.js";
import type { Model, SymbolRow } from "../model.js";
import { toCodeSymbol, type CodeSymbol } from "../symbols.js";
import { tableKey, type Declared, type Fate, type Table } from "./replay.js";
import { mayDefineTables, schemasOf } from "./series.js";

type Placed = Pick<SymbolRow, "name" | "kind" | "path" | "line">;

/** `undefined` for a symbol that is no table or column. */
export function declarationOf(model: Model, { name, kind, path, line }: Placed): Declared | undefined {
  if ((kind !== "struct" && kind !== "property") || !mayDefineTables(path)) return undefined;
  const isIt = ({ change }: Declared) =>
    change.line === line &&
    change.path === path &&
    (change.column === undefined) === (kind === "struct") &&
    `.${change.to ?? change.column ?? change.table}`.endsWith(`.${name}`);
  for (const { declarations } of schemasOf(model).around(path)) {
    const found = declarations.find(isIt);
    if (found) return found;
  }
  return undefined;
}

/** A table in the strings of a program is no part of that program's language. */
export function inOwnFamily<Row extends Placed & { family: string }>(model: Model, row: Row): Row {
  return row.family !== SCHEMA_FAMILY && declarationOf(model, row) ? { ...row, family: SCHEMA_FAMILY } : row;
}

export interface SymbolWithFate extends CodeSymbol {
  /** Only for a table or a column that a later migration dropped or renamed. */
  fate?: Fate;
}

export function withFate(model: Model, row: SymbolRow): SymbolWithFate {
  const fate = declarationOf(model, row)?.fate;
  return { ...toCodeSymbol(row), ...(fate && { fate: { ...fate } }) };
}

export interface TableColumn {
  name: string;
  /** The place that gave it this name. */
  path: string;
  line: number;
}

/** The columns that a table has after all its migrations, if they are known and it was not dropped. */
export function columnsOf(model: Model, row: SymbolRow): TableColumn[] | undefined {
  const { table, fate } = (row.kind === "struct" && declarationOf(model, row)) || {};
  if (!table?.isComplete || table.columns.size === 0 || fate?.change === "dropped") return undefined;
  return [...table.columns.values()].flatMap(({ name, declarations }) =>
    declarations.slice(-1).map(({ change: { path, line } }) => ({ name, path, line })),
  );
}

/**
 * Whether some schema has this table today, or this column of it. With `home`, only the schemas of that file count,
 * since a project can keep one series of migrations for each kind of database.
 */
export function isInSchemaToday(model: Model, table: string, column?: string, home?: string): boolean {
  const isIt = ({ name, columns }: Table) =>
    tableKey(name) === tableKey(table) && (column === undefined || columns.has(column.toLowerCase()));
  const schemas = schemasOf(model);
  return (home === undefined ? schemas.all() : schemas.around(home)).some(({ tables }) => tables.some(isIt));
}
