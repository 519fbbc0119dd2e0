// Many tables have a column of the same name, and a statement usually shows which one it means.
import { conventionsOf } from "../../languages/catalog.js";
import { SCHEMA_FAMILY, isSchemaFile, tablesOfColumnAt } from "../../languages/schemas.js";
import { groupBy } from "../lists.js";
import { memoize } from "../memoize.js";
import type { Model, SymbolRow } from "../model.js";
import { ownerNameOf } from "../symbols.js";
import type { Match } from "../text/search.js";
import { declarationText, isField, otherNamesOf, type Named } from "../text/spellings.js";
import { tableKey } from "./replay.js";
import { schemasOf } from "./series.js";

type Member = Named & Pick<SymbolRow, "qualifiedName">;

/** The names of the tables or models that the statement around a match can take that name from. */
export function tablesAt({ file, offset }: Match): string[] {
  const { text, path } = file;
  const owner = conventionsOf(file).fieldOwnerAt?.(text, offset);
  if (owner !== undefined) return [tableKey(owner)];
  const { start, end } = isSchemaFile(path)
    ? { start: text.lastIndexOf(";", offset) + 1, end: text.indexOf(";", offset) + 1 || text.length }
    : (file.literalAt(offset) ?? { start: offset, end: offset });
  const from = Math.max(start, start + text.slice(start, offset).lastIndexOf(";") + 1);
  const length = text.slice(offset, end).indexOf(";");
  return tablesOfColumnAt(text.slice(from, length < 0 ? end : offset + length), offset - from);
}

/**
 * Returns a function that tells whose column a match is, where its statement shows that. It tells nothing unless all
 * the symbols are columns, or fields of a model.
 */
export function columnSorter(
  model: Model,
  symbols: readonly Member[],
): (match: Match) => "own" | "other" | undefined {
  if (!symbols.every(isColumn)) return () => undefined;
  const own = new Set(symbols.flatMap((symbol) => tableNamesOf(model, symbol)));

  return (match) => {
    const { file, spelling } = match;
    const tables = tablesAt(match);
    const isInModel = conventionsOf(file).fieldOwnerAt !== undefined;
    const mapped = isInModel ? tables.flatMap((name) => modelNames(model, file.path, name)) : [];
    if ([...tables, ...mapped].some((name) => own.has(name))) return "own";
    // A view or a subquery may pass the column on, so only a table that has its own column of that name is proof.
    const hasIt = (name: string) =>
      isInModel || columnsEverIn(model).has(`${name}.${spelling.toLowerCase()}`);
    return tables.some(hasIt) ? "other" : undefined;
  };
}

export function isColumn(symbol: Named): boolean {
  return (
    isField(symbol) && (symbol.family === SCHEMA_FAMILY || conventionsOf(symbol).fieldOwnerAt !== undefined)
  );
}

/** Every name that a column's table has had, or that its model is mapped to. */
export function tableNamesOf(model: Model, symbol: Member): string[] {
  const key = tableKey(ownerNameOf(symbol));
  const names = [key, ...modelNames(model, symbol.path, key)];
  return [
    ...names,
    ...names.flatMap((name) => tablesByName(model).get(name) ?? []).flatMap(({ table }) => [...table.keys]),
  ];
}

const modelNames = memoize((model, path: string, key: string) =>
  model.symbols
    .where({ file: model.files.at(path)?.id ?? -1, kind: "struct" })
    .filter(({ name }) => name.toLowerCase() === key)
    .flatMap((owner) => otherNamesOf(owner, declarationText(model, owner)).map(tableKey)),
);

const allDeclarations = memoize((model) =>
  schemasOf(model)
    .all()
    .flatMap(({ declarations }) => declarations),
);

const tablesByName = memoize((model) =>
  groupBy(
    allDeclarations(model).filter(({ change }) => !change.column),
    ({ change }) => tableKey(change.to ?? change.table),
  ),
);

const columnsEverIn = memoize(
  (model) =>
    new Set(
      allDeclarations(model).flatMap(({ table, change: { column, to } }) =>
        column === undefined ? [] : [...table.keys].map((key) => `${key}.${(to ?? column).toLowerCase()}`),
      ),
    ),
);
