import { counted, page, type Page, type PageRequest } from "@amk/core/output";
import { CALL_ROLES, REFERENCE_ROLES } from "../facts/occurrences.js";
import { classesConstructedBy } from "../model/constructions.js";
import { indexGaps } from "../model/gaps.js";
import { uniqueBy } from "../model/lists.js";
import { lookUpSymbol } from "../model/lookup.js";
import type { Model, SymbolRow } from "../model/model.js";
import { pastPrototypes } from "../model/prototypes.js";
import { isCalledUnnamed, overriddenBy, variantsOf } from "../model/relatives.js";
import { toCodeSymbol, type CodeSymbol } from "../model/symbols.js";
import { placesOf, targetOf, unknownCalls, usesOf, type Place, type Use } from "../model/uses.js";

export interface PossibleCall extends Place {
  /**
   * Only the name matches; or the call is of a supertype's method, or of another platform's definition; or it
   * constructs a class that has several constructors, or a subclass that has none.
   */
  reason: "name" | "supertype" | "platform" | "construction";
  /** The symbol that the call does lead to, unless only the name matches. */
  through?: string;
}

/** `items` are the certain callers. For an ambiguous name, the definitions take turns in each list. */
export interface Callers extends Page<Use> {
  definitions: Page<CodeSymbol & { callers: number }>;
  possible: Page<PossibleCall>;
  /** The lines that read or assign it, or use it as a type or a supertype. Imports are not listed. */
  references: Page<Use>;
  /** There may be more callers than `items` has; `limits` says why. */
  lowerBound: boolean;
  limits: string[];
  suggestions: string[];
}

const CALLABLE_KINDS = new Set(["function", "method"]);

export function callers(model: Model, symbol: string, request: PageRequest): Callers {
  const { matches: named, suggestions } = lookUpSymbol(model, symbol);
  const matches = pastPrototypes(model, named);
  const certain = matches.map((match) => certainCallers(model, match));
  // `f.call(…)` mentions what it calls, and a reference to one overload is recorded for each.
  const listed = new Set(certain.flat().map(keyOf));
  const references = matches.map((match) =>
    [...usesOf(model, match, ["supertype"]), ...usesOf(model, match, REFERENCE_ROLES)].filter(
      (use) => !listed.has(keyOf(use)) && listed.add(keyOf(use)),
    ),
  );
  const possible = possibleCallers(model, matches, certain.flat());

  const limits = matches.length > 0 ? indexGaps(model, new Set(matches.map(({ family }) => family))) : [];
  const asValue = references
    .filter((_, position) => CALLABLE_KINDS.has(matches[position]?.kind ?? ""))
    .flat();
  if (asValue.length > 0) limits.unshift(`it is passed as a value in ${counted(asValue.length, "place")}`);
  if (matches.some(isCalledUnnamed)) limits.unshift("the language can call it without naming it");
  if (possible.length > 0) limits.unshift(`${counted(possible.length, "more call")} may reach it`);

  const definitions = matches.map((match, position) => ({
    ...toCodeSymbol(match),
    callers: certain[position]?.length ?? 0,
  }));
  return {
    ...page(interleaved(certain), request),
    definitions: page(definitions, { limit: request.limit }),
    possible: page(possible, request),
    references: page(interleaved(references), request),
    lowerBound: limits.length > 0,
    limits,
    suggestions,
  };
}

function certainCallers(model: Model, symbol: SymbolRow): Use[] {
  const constructions = classesConstructedBy(model, symbol)
    .certain.flatMap((type) => usesOf(model, type, CALL_ROLES))
    .map((use) => ({ ...use, to: targetOf(symbol) }));
  return [...constructions, ...usesOf(model, symbol, CALL_ROLES)];
}

function possibleCallers(
  model: Model,
  symbols: readonly SymbolRow[],
  certain: readonly Use[],
): PossibleCall[] {
  const asked = new Set(symbols.map(({ id }) => id));
  const through = (reason: PossibleCall["reason"], relatives: readonly SymbolRow[]) =>
    relatives
      .filter(({ id }) => !asked.has(id) && asked.add(id))
      .flatMap((relative) => usesOf(model, relative, CALL_ROLES))
      // `super.f()` calls a supertype's method, and never another override.
      .filter(({ via }) => reason !== "supertype" || via !== "super")
      .map(({ path, line, from, to }): PossibleCall => ({
        path,
        line,
        from,
        reason,
        through: to.qualifiedName,
      }));

  // With this many namesakes the user must first choose one, so their relatives are not looked up.
  const related = symbols.length > 20 ? [] : symbols;
  const all = [
    ...through(
      "supertype",
      related.flatMap((symbol) => overriddenBy(model, symbol)),
    ),
    ...through(
      "platform",
      related.flatMap((symbol) => variantsOf(model, symbol)),
    ),
    ...through(
      "construction",
      related
        .map((symbol) => classesConstructedBy(model, symbol))
        .flatMap(({ overloaded, inheriting }) => [...overloaded, ...inheriting]),
    ),
    ...byName(model, symbols),
  ];
  const known = new Set(certain.map(keyOf));
  return uniqueBy(all, keyOf).filter((call) => call.reason === "name" || !known.has(keyOf(call)));
}

/** Calls that could not be traced, and that use the name. */
function byName(model: Model, symbols: readonly SymbolRow[]): PossibleCall[] {
  const calls = placesOf(model, unknownCalls(model, symbols[0]?.name ?? ""));

  return calls
    .filter((call) =>
      symbols.some((symbol) => {
        const isMember = symbol.kind === "method" || symbol.kind === "property";
        if (symbol.family !== call.file.family || (symbol.isLocal && !isMember && symbol.path !== call.path))
          return false;
        return call.occurrence.hasReceiver || !isMember;
      }),
    )
    .map(({ path, line, from }) => ({ path, line, from, reason: "name" }));
}

const keyOf = ({ path, line }: Place) => `${path}:${line}`;

/** The first of each list, then the second of each, so that one page is fair to all. */
function interleaved<Item>(lists: readonly Item[][]): Item[] {
  if (lists.length === 1) return lists.flat();
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}
