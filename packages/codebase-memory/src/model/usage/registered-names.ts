// A framework can offer a symbol to the whole application under a new name: `app.component("Fancy", Button)`.
import { OCCURRENCE_ROLES, USE_ROLES, type UntracedOccurrence } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { FRAMEWORKS } from "../../frameworks/catalog.js";
import type { Registrations } from "../../frameworks/descriptor.js";
import type { Family } from "../../languages/catalog.js";
import { withSubtypes } from "../inheritance.js";
import { groupBy } from "../lists.js";
import { memoize } from "../memoize.js";
import type { Model, SymbolRow } from "../model.js";
import { classConstructedBy, ownerOf } from "../relatives.js";
import { symbolsIn } from "../symbols.js";
import { textFile } from "../text/text-file.js";

/** The untraced uses of the names that a symbol is registered under. Which application they are in is not known. */
export function usesByRegisteredName(model: Model, { id, family }: SymbolRow): UntracedOccurrence[] {
  const names = new Set(
    registered(model, family)
      .get(id)
      ?.flatMap((each) => (each.isSubstitute ? [] : each.name)),
  );
  return [...names]
    .flatMap((name) => model.occurrences.untracedNamed(name, USE_ROLES))
    .filter(
      ({ enclosing, role }) => role !== "write" && model.files.withId(fileIdOf(enclosing))?.family === family,
    );
}

/** The members of the same name in the types that a member's class is provided in place of. */
export function substitutedBy(model: Model, member: SymbolRow): SymbolRow[] {
  const { name, family } = member;
  const owner = registered(model, family).size > 0 ? ownerOf(model, member) : undefined;
  if (owner?.kind !== "class" || classConstructedBy(model, member)) return [];
  const qualifiedNames = withSubtypes(model, owner)
    .flatMap(({ id }) => registered(model, family).get(id) ?? [])
    .flatMap((each) => (each.isSubstitute ? `${each.name}.${name}` : []));
  return qualifiedNames.length > 0 ? model.symbols.where({ name, qualifiedNames, family }) : [];
}

const registered = memoize((model, family: Family) => {
  const found = FRAMEWORKS.flatMap(({ family: own, registrations }) => {
    if (own !== family || !registrations) return [];
    const signs = registrations.signs.flatMap((name) =>
      model.occurrences.untracedNamed(name, OCCURRENCE_ROLES),
    );
    const files = new Set(signs.map(({ enclosing }) => fileIdOf(enclosing)));
    return [...files].flatMap((file) => registeredIn(model, file, registrations));
  });
  return groupBy(found, ({ symbol }) => symbol);
});

function registeredIn(model: Model, file: number, registrations: Registrations) {
  const source = textFile(model, model.files.withId(file)?.path ?? "");
  return registrations.find(source.text).flatMap(({ offset, ...registration }) => {
    const line = source.lineAt(offset);
    const column = offset - source.startOfLine(line) + 1;
    const used = model.occurrences
      .tracedIn(file, USE_ROLES)
      .filter((each) => each.line === line && each.column === column);
    // A method is defined where it is registered.
    const defined = symbolsIn(model, file).filter(
      (each) => each.line === line && source.text.startsWith(`${each.name}(`, offset),
    );
    return [...used.map(({ symbol }) => symbol), ...defined.map(({ id }) => id)].map((symbol) => ({
      ...registration,
      symbol,
    }));
  });
}
