// A default export is imported under any name, so a search for its own name can miss its users.
import { OCCURRENCE_ROLES } from "../../facts/occurrences.js";
import { SLOTS_PER_FILE, fileIdOf } from "../../facts/symbol-ids.js";
import { conventionsOf } from "../../languages/catalog.js";
import { unfollowedImportsOf } from "../imports.js";
import { memoize } from "../memoize.js";
import type { ImportRow, Model, SymbolRow } from "../model.js";

export function isDefaultExport(model: Model, symbol: SymbolRow): boolean {
  const name = conventionsOf(symbol).defaultExport;
  if (name === undefined || !symbol.isExported || symbol.name !== symbol.qualifiedName) return false;
  return slotsExportedAs(model, fileIdOf(symbol.id), name).includes(symbol.id % SLOTS_PER_FILE);
}

const slotsExportedAs = memoize((model, file: number, name: string) => {
  const { declarations = [], expressions = [] } = model.factsOf(file) ?? {};
  const exported = declarations[0]?.members
    ?.map((member) => declarations[member])
    .find((each) => each?.name === name);
  const [op, position] = expressions[exported?.value ?? 0] ?? [];
  const aliased = op === "declared" ? declarations[Number(position)] : undefined;
  return [exported?.symbol, aliased?.symbol];
});

/** The imports that may lead to the symbol's file, and those that do but from which no name leads into it. */
export function importsOfDefault(model: Model, symbol: SymbolRow): ImportRow[] {
  const file = fileIdOf(symbol.id);
  const users = new Set(
    model.occurrences.ofSymbolsIn(file, OCCURRENCE_ROLES).map(({ enclosing }) => fileIdOf(enclosing)),
  );
  return [
    ...model.imports.leadingTo([symbol]).filter((each) => !users.has(each.file)),
    ...unfollowedImportsOf(model, [symbol]),
  ];
}
