// The supertypes that declarations name, in both directions.
import { fileIdOf, topLevelOf } from "../facts/symbol-ids.js";
import { conformancesIn, conformancesOf } from "./conformances.js";
import { memoize } from "./memoize.js";
import type { Model, SymbolRow } from "./model.js";

export function declaredSupertypes(model: Model, type: number): SymbolRow[] {
  return model.symbols.where({ ids: idsAbove(model, type) });
}

export function declaredSubtypes(model: Model, type: number): SymbolRow[] {
  return model.symbols.where({ ids: idsBelow(model, type) });
}

/** Every type that this one derives from, directly or not. */
export function supertypesOf(model: Model, type: SymbolRow): readonly SymbolRow[] {
  return allSupertypes(model, type.id);
}

const allSupertypes = memoize((model, type: number) =>
  model.symbols.where({ ids: closure(type, (id) => idsAbove(model, id)).slice(1) }),
);

/** A type, and every type that derives from it, directly or not. */
export function withSubtypes(model: Model, type: SymbolRow): SymbolRow[] {
  return model.symbols.where({ ids: closure(type.id, (id) => idsBelow(model, id)) });
}

function idsAbove(model: Model, type: number): number[] {
  const declared = model.occurrences
    .tracedIn(fileIdOf(type), ["supertype"])
    .filter(({ enclosing }) => enclosing === type)
    .map(({ symbol }) => symbol);
  return [...declared, ...conformancesOf(model, type).flatMap(({ supertype }) => supertype ?? [])];
}

const idsBelow = memoize((model, type: number) =>
  model.occurrences.of(type, ["supertype"]).flatMap(({ enclosing }) => {
    const file = fileIdOf(enclosing);
    if (enclosing !== topLevelOf(file)) return enclosing;
    return conformancesIn(model, file).flatMap((each) => (each.supertype === type ? (each.type ?? []) : []));
  }),
);

/** All the ids that `next` leads to in any number of steps, with `start` first. */
function closure(start: number, next: (id: number) => number[]): number[] {
  const reached = new Set([start]);
  for (const id of reached) for (const other of next(id)) reached.add(other);
  return [...reached];
}
