// Applies a series of migrations, to learn which tables and columns exist today and what became of the others.
import type { SchemaChange } from "../../languages/schemas.js";

/** What a later migration did to a table or a column. A column shares the fate of its table. */
export interface Fate {
  change: "dropped" | "renamed";
  /** Its last name, as `table` or `table.column`. Only for a rename. */
  to?: string;
  path: string;
  line: number;
}

/** One place that gives a table or a column its name. */
export interface Declared {
  change: SchemaChange;
  table: Table;
  fate?: Fate;
  /** Its fate is that of its table. */
  followsTable?: boolean;
}

interface Column {
  name: string;
  declarations: Declared[];
}

export interface Table {
  name: string;
  /** Every name that it has had, as `tableKey` gives them. */
  keys: Set<string>;
  /** By their names in lower case. */
  columns: Map<string, Column>;
  declarations: Declared[];
  /** False if the series alters it without creating it, so that it may have more columns. */
  isComplete: boolean;
}

export interface Schema {
  /** The tables that exist at the end. */
  tables: Table[];
  declarations: Declared[];
}

/** A table's name without its schema, in lower case. */
export const tableKey = (name: string) => name.slice(name.lastIndexOf(".") + 1).toLowerCase();

export function replay(changes: readonly SchemaChange[]): Schema {
  const schema: Schema = { tables: [], declarations: [] };
  for (const change of changes) {
    const table = tableNamed(schema, change.table) ?? newTable(schema, change);
    if (change.column === undefined) changeTable(schema, table, change);
    else changeColumn(schema, table, change.column, change);
  }

  // Some databases change a table by copying it under the same name. What the copy has was not lost.
  for (const declared of schema.declarations.filter(({ followsTable }) => followsTable)) {
    const { table, column, to } = declared.change;
    const today = tableNamed(schema, column === undefined ? (to ?? table) : table);
    const isKept = column === undefined || today?.columns.has((to ?? column).toLowerCase());
    if (today && isKept) Object.assign(declared, { fate: undefined, table: today });
  }
  return schema;
}

/** A name without a schema matches a table in any schema, and the reverse. */
function tableNamed({ tables }: Schema, name: string): Table | undefined {
  const key = tableKey(name);
  const alike = tables.filter((table) => table.keys.has(key) && tableKey(table.name) === key);
  return (
    alike.find((table) => table.name.toLowerCase() === name.toLowerCase()) ??
    alike.find((table) => !table.name.includes(".") || !name.includes("."))
  );
}

function newTable({ tables }: Schema, { table: name }: SchemaChange): Table {
  const table = {
    name,
    keys: new Set([tableKey(name)]),
    columns: new Map(),
    declarations: [],
    isComplete: false,
  };
  tables.push(table);
  return table;
}

function declare(schema: Schema, table: Table, change: SchemaChange, { declarations }: Table | Column): void {
  const declared = { change, table };
  declarations.push(declared);
  schema.declarations.push(declared);
}

function settle(
  declarations: readonly Declared[],
  { path, line }: SchemaChange,
  to: string | undefined,
  followsTable: boolean,
): void {
  const fate: Fate =
    to === undefined ? { change: "dropped", path, line } : { change: "renamed", to, path, line };
  for (const declared of declarations) {
    const { table, column, to: written } = declared.change;
    const own = column === undefined ? (written ?? table) : `${table}.${written ?? column}`;
    // A later rename can give the first name back.
    Object.assign(declared, {
      fate: own.toLowerCase() === to?.toLowerCase() ? undefined : fate,
      followsTable,
    });
  }
}

function changeTable(schema: Schema, table: Table, change: SchemaChange): void {
  const { action, to } = change;
  if (action === "add") table.isComplete = true;
  else {
    settle(table.declarations, change, to, true);
    for (const { name, declarations } of table.columns.values())
      settle(declarations, change, to && `${to}.${name}`, true);
  }

  if (to !== undefined) {
    table.name = to;
    table.keys.add(tableKey(to));
  }
  if (action === "drop") schema.tables.splice(schema.tables.indexOf(table), 1);
  else declare(schema, table, change, table);
}

function changeColumn(schema: Schema, table: Table, name: string, change: SchemaChange): void {
  const { action, to } = change;
  const key = name.toLowerCase();
  const column = table.columns.get(key) ?? { name, declarations: [] };
  if (action !== "add") settle(column.declarations, change, to && `${table.name}.${to}`, false);
  if (action === "drop") return void table.columns.delete(key);

  column.name = to ?? name;
  table.columns.set(key, column);
  if (to !== undefined)
    table.columns = new Map(Array.from(table.columns.values(), (each) => [each.name.toLowerCase(), each]));
  declare(schema, table, change, column);
}
