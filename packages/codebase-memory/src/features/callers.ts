import { counted, page, type Page, type PageRequest } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import { classesConstructedBy } from "../model/constructions.js";
import { indexGaps } from "../model/gaps.js";
import { lookUpSymbol } from "../model/lookup.js";
import { pastPrototypes } from "../model/prototypes.js";
import { overriddenBy, variantsOf } from "../model/relatives.js";
import { toCodeSymbol, type CodeSymbol, type SymbolRow } from "../model/symbols.js";
import { PLACE_JOINS, PLACE_ORDER, targetOf, usesOf, type Place, type Use } from "../model/uses.js";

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
  /** Uses other than calls: as a value, a type or a supertype. */
  references: Page<Use>;
  /** There may be more callers than `items` has; `limits` says why. */
  lowerBound: boolean;
  limits: string[];
  suggestions: string[];
}

const CALLABLE_KINDS = new Set(["function", "method"]);

export function callers(database: Database, symbol: string, request: PageRequest): Callers {
  const { matches: named, suggestions } = lookUpSymbol(database, symbol);
  const matches = pastPrototypes(database, named);
  const certain = matches.map((match) => certainCallers(database, match));
  // `f.call(…)` mentions what it calls, and a reference to one overload is recorded for each.
  const listed = new Set(certain.flat().map(keyOf));
  const references = matches.map((match) =>
    [...usesOf(database, match, "supertype"), ...usesOf(database, match, "reference")].filter(
      (use) => !listed.has(keyOf(use)) && listed.add(keyOf(use)),
    ),
  );
  const possible = possibleCallers(database, matches, certain.flat());

  const limits = matches.length > 0 ? indexGaps(database, new Set(matches.map(({ family }) => family))) : [];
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
    ...page(inTurns(certain), request),
    definitions: page(definitions, { limit: request.limit }),
    possible: page(possible, request),
    references: page(inTurns(references), request),
    lowerBound: limits.length > 0,
    limits,
    suggestions,
  };
}

/** Operators, Python's special methods and JavaScript's well-known symbols. */
function isCalledUnnamed({ name, signature }: SymbolRow): boolean {
  return /^(__(?!init__|new__)\w+__$|\[Symbol\.|operator\W)/.test(name) || /\boperator fun\b/.test(signature);
}

function certainCallers(database: Database, symbol: SymbolRow): Use[] {
  const constructions = classesConstructedBy(database, symbol)
    .surely.flatMap((type) => usesOf(database, type, "call"))
    .map((use) => ({ ...use, to: targetOf(symbol) }));
  return [...constructions, ...usesOf(database, symbol, "call")];
}

function possibleCallers(
  database: Database,
  symbols: readonly SymbolRow[],
  certain: readonly Use[],
): PossibleCall[] {
  const asked = new Set(symbols.map(({ id }) => id));
  const through = (reason: PossibleCall["reason"], relatives: readonly SymbolRow[]) =>
    relatives
      .filter(({ id }) => !asked.has(id) && asked.add(id))
      .flatMap((relative) => usesOf(database, relative, "call"))
      // `super.f()` leads up, and never to another override.
      .filter(({ via }) => reason !== "supertype" || via !== "super")
      .map(({ path, line, from, to }): PossibleCall => ({
        path,
        line,
        from,
        reason,
        through: to.qualifiedName,
      }));

  // With this many namesakes, the answer is the list of them; each one's relatives can wait until it is named.
  const related = symbols.length > 20 ? [] : symbols;
  const all = [
    ...through(
      "supertype",
      related.flatMap((symbol) => overriddenBy(database, symbol)),
    ),
    ...through(
      "platform",
      related.flatMap((symbol) => variantsOf(database, symbol)),
    ),
    ...through(
      "construction",
      related
        .map((symbol) => classesConstructedBy(database, symbol))
        .flatMap(({ overloaded, inheriting }) => [...overloaded, ...inheriting]),
    ),
    ...byName(database, symbols),
  ];
  const known = new Set(certain.map(keyOf));
  return oncePerLine(all).filter((call) => call.reason === "name" || !known.has(keyOf(call)));
}

/** Calls that could not be traced, and that use the name. */
function byName(database: Database, symbols: readonly SymbolRow[]): PossibleCall[] {
  const sql = `
    SELECT f.path, e.line, s.qualified_name AS "from", e.has_receiver AS hasReceiver, f.family, f.unit
    FROM loose_calls e ${PLACE_JOINS} WHERE e.name = ? ORDER BY ${PLACE_ORDER}`;
  const calls = database
    .query<Place & { hasReceiver: number; family: string; unit: string }>(sql)
    .all(symbols[0]?.name ?? "");

  return calls
    .filter((call) =>
      symbols.some((symbol) => {
        const isMember = symbol.kind === "method" || symbol.kind === "property";
        if (symbol.family !== call.family || (symbol.isLocal && !isMember && symbol.path !== call.path))
          return false;
        return call.hasReceiver === 1 || !isMember;
      }),
    )
    .map(({ path, line, from }) => ({ path, line, from, reason: "name" }));
}

const keyOf = ({ path, line }: Place) => `${path}:${line}`;

function oncePerLine<Item extends Place>(items: readonly Item[]): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

/** The first of each list, then the second of each, so that one page is fair to all. */
function inTurns<Item>(lists: readonly Item[][]): Item[] {
  if (lists.length === 1) return lists.flat();
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}
