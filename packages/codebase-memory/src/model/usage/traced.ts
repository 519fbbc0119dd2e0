// The uses of symbols that the index shows without any text being read.
import { CALL_ROLES, OCCURRENCE_ROLES, isCall, isUnsettled } from "../../facts/occurrences.js";
import type { OccurrenceRole, UntracedOccurrence } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { conventionsOf } from "../../languages/catalog.js";
import { classesConstructedBy } from "../constructions.js";
import { overridden, overriders } from "../hierarchy.js";
import type { Model, SymbolRow } from "../model.js";
import { hasAttribute, twinsOf } from "../open-classes.js";
import { overriddenBy, variantsOf } from "../relatives.js";
import { isField, type Named } from "../text/spellings.js";
import { targetOf } from "../uses.js";
import type { Alias } from "./aliases.js";
import { fittedBy } from "./hidden-dispatch.js";
import { positionOf } from "./positions.js";
import { substitutedBy } from "./registered-names.js";
import type { CertainUse, PossibleUse } from "./tiers.js";

/** With more namesakes than this the user must first choose one, so their relatives are not looked up. */
const MAX_RELATED = 20;

export function certainUses(model: Model, symbol: SymbolRow, aliases: readonly Alias[]): CertainUse[] {
  const to = targetOf(symbol);
  const usesOf = ({ id }: SymbolRow, roles: readonly OccurrenceRole[]) =>
    model.occurrences
      .of(id, roles)
      .map((each): CertainUse => ({ ...positionOf(model, each), to, via: each.via }));
  return [
    ...classesConstructedBy(model, symbol).certain.flatMap((type) => usesOf(type, CALL_ROLES)),
    ...usesOf(symbol, OCCURRENCE_ROLES),
    ...aliases.flatMap(({ symbol: alias }) =>
      usesOf(alias, OCCURRENCE_ROLES).map((use) => ({ ...use, through: alias.qualifiedName })),
    ),
  ];
}

/** The uses of other symbols that may reach these, or that must change with them. */
export function usesOfRelatives(model: Model, symbols: readonly SymbolRow[]): PossibleUse[] {
  const asked = new Set(symbols.map(({ id }) => id));
  const through = (reason: PossibleUse["reason"], relativesOf: (symbol: SymbolRow) => SymbolRow[]) =>
    (symbols.length > MAX_RELATED ? [] : symbols)
      .flatMap(relativesOf)
      .filter(({ id }) => !asked.has(id) && asked.add(id))
      .flatMap(({ id, qualifiedName }) =>
        model.occurrences
          .of(id, reason === "construction" ? CALL_ROLES : OCCURRENCE_ROLES)
          // `super.f()` calls a supertype's method, and never another override.
          .filter(({ via }) => reason !== "supertype" || via !== "super")
          .map((each): PossibleUse => ({ ...positionOf(model, each), reason, through: qualifiedName })),
      );

  return [
    ...through("supertype", (symbol) => [
      ...overriddenBy(model, symbol),
      ...substitutedBy(model, symbol),
      ...(isField(symbol) ? overridden(model, symbol) : fittedBy(model, symbol)),
    ]),
    ...through("platform", (symbol) => variantsOf(model, symbol)),
    ...through("construction", (symbol) => {
      const { overloaded, inheriting } = classesConstructedBy(model, symbol);
      return [...overloaded, ...inheriting];
    }),
    ...through("override", (symbol) => (isField(symbol) ? overriders(model, symbol) : [])),
    ...through("name", (symbol) => twinsOf(model, symbol)),
  ];
}

type Sought = Named & Partial<Pick<SymbolRow, "isLocal" | "line">>;

/** The untraced occurrences of a symbol's name that may mean it. The symbol need no longer exist. */
export function untracedUses(model: Model, symbol: Sought): UntracedOccurrence[] {
  const isFile = symbol.kind === "class" && symbol.line === 1;
  const names = new Set([
    symbol.name,
    ...((isFile && conventionsOf(symbol).globalNames?.(symbol.path)) || []),
  ]);
  const named = [...names]
    .flatMap((name) => model.occurrences.untracedNamed(name, OCCURRENCE_ROLES))
    .filter((each) => mayMean(model, each, symbol));
  return [...named, ...underOtherNames(model, symbol)];
}

/** These also count where the name was taken for a dependency's, since the resolver never looked for the symbol. */
function underOtherNames(model: Model, symbol: Sought): UntracedOccurrence[] {
  return (conventionsOf(symbol).spellingsInCode?.(symbol) ?? []).flatMap(({ spelling, role, path }) =>
    model.occurrences.untracedNamed(spelling, role === "read" ? ["read", "write"] : [role]).filter((each) => {
      const file = model.files.withId(fileIdOf(each.enclosing));
      return file?.family === symbol.family && (path?.test(file.path) ?? true);
    }),
  );
}

export function mayMean(model: Model, occurrence: UntracedOccurrence, symbol: Sought): boolean {
  const { enclosing, role, reason, hasReceiver } = occurrence;
  const file = model.files.withId(fileIdOf(enclosing));
  const isMember = symbol.kind === "method" || isField(symbol);
  if (file?.family !== symbol.family || (symbol.isLocal && !isMember && file.path !== symbol.path))
    return false;
  if (isMember && !hasReceiver && (isCall(role) || role === "import")) return false;
  // An object's key `default` is no module's default export.
  if (!isMember && role === "write" && symbol.name === conventionsOf(symbol).defaultExport) return false;
  if (symbol.name.startsWith("@") && !occurrence.name.startsWith("@"))
    return isUnsettled(occurrence) && hasAttribute(model, symbol.name, symbol.family, symbol.path);
  // An object without a declared type can be passed where the member's type is expected.
  return (
    isUnsettled(occurrence) ||
    (reason === "unlisted" && hasReceiver && isMember && !conventionsOf(symbol).hasNominalFields)
  );
}
