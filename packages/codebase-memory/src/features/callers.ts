import { counted, page, type Page, type PageRequest } from "@amk/core/output";
import { isCall } from "../facts/occurrences.js";
import { uniqueBy } from "../model/lists.js";
import { lookUpSymbol } from "../model/lookup.js";
import type { Model, SymbolRow } from "../model/model.js";
import { pastPrototypes } from "../model/prototypes.js";
import { toCodeSymbol, type CodeSymbol } from "../model/symbols.js";
import { canRun } from "../model/text/context.js";
import { accountFor } from "../model/usage/account.js";
import { unknownNameLimits, usageLimits } from "../model/usage/limits.js";
import { positionOf } from "../model/usage/positions.js";
import type { CertainUse, Mention, PossibleUse } from "../model/usage/tiers.js";
import { targetOf, type Place, type Use } from "../model/uses.js";

export type PossibleCall = Place & Pick<PossibleUse, "reason" | "through">;

/** `items` are the certain callers. For an ambiguous name, the definitions take turns in each list. */
export interface Callers extends Page<Use> {
  /** `uses` counts the lines that use it in any way but an import. */
  definitions: Page<CodeSymbol & { callers: number; uses: number }>;
  possible: Page<PossibleCall>;
  /** The lines that read or assign it, or use it as a type or a supertype. Imports are not listed. */
  references: Page<Use>;
  /** Its name in strings, templates, settings and other languages. With no certain use, in comments and prose too. */
  mentions: Page<Mention>;
  /** There may be more callers than `items` has; `limits` says why. */
  lowerBound: boolean;
  limits: string[];
  suggestions: string[];
}

const CALLABLE_KINDS = new Set(["function", "method"]);

export function callers(model: Model, symbol: string, request: PageRequest): Callers {
  const { matches: named, suggestions } = lookUpSymbol(model, symbol);
  const matches = pastPrototypes(model, named);
  const account = accountFor(model, matches);
  const usesWhere = (isWanted: (use: CertainUse) => boolean) =>
    matches.map((match, position) => asUses(match, account.bySymbol[position]?.filter(isWanted) ?? []));

  const certain = usesWhere(({ role }) => isCall(role));
  // `f.call(…)` mentions what it calls, and a reference to one overload is recorded for each.
  const listed = new Set(certain.flat().map(keyOf));
  const used = usesWhere(({ role }) => role !== "import" && role !== "close");
  const references = used.map((uses) =>
    uses.filter((use) => !listed.has(keyOf(use)) && listed.add(keyOf(use))),
  );
  const isUnused = listed.size === 0;
  const possible = possibleCallers(account.possible, certain.flat());

  // An alias's callers are known, so giving it its value hides none.
  const followed = new Set(account.aliases.map(({ definition }) => keyOf(positionOf(model, definition))));
  const asValue = references
    .filter((_, position) => CALLABLE_KINDS.has(matches[position]?.kind ?? ""))
    .flat()
    .filter((use) => !followed.has(keyOf(use)));
  const limits = [
    ...(possible.length > 0 ? [`${counted(possible.length, "more call")} may reach it`] : []),
    ...(asValue.length > 0 ? [`it is passed as a value in ${counted(asValue.length, "place")}`] : []),
    ...(matches.length > 0
      ? usageLimits(model, matches, account, isUnused)
      : unknownNameLimits(model, symbol)),
  ];

  const definitions = matches.map((match, position) => ({
    ...toCodeSymbol(match),
    callers: certain[position]?.length ?? 0,
    uses: used[position]?.length ?? 0,
  }));
  const telling = account.mentions.filter(({ context }) => isUnused || canRun(context));
  const mentions = page(uniqueBy(telling, keyOf), request);
  return {
    ...page(interleaved(certain), request),
    definitions: page(definitions, { limit: request.limit }),
    possible: page(possible, request),
    references: page(interleaved(references), request),
    mentions: { ...mentions, items: mentions.items.map((each) => ({ ...each })) },
    lowerBound: limits.length > 0,
    limits,
    suggestions,
  };
}

/** A line that lies in two symbols is listed for each. */
function asUses(symbol: SymbolRow, uses: readonly CertainUse[]): Use[] {
  const to = targetOf(symbol);
  return uniqueBy(uses, (use) => `${keyOf(use)} ${use.from}`).map(({ path, line, from, via = "scope" }) => ({
    path,
    line,
    from,
    to,
    via,
  }));
}

/** An import counts only in a file that shows no other sign of a use. */
function possibleCallers(all: readonly PossibleUse[], certain: readonly Use[]): PossibleCall[] {
  const known = new Set(certain.map(keyOf));
  const users = new Set(all.filter(({ role }) => role !== "import").map(({ path }) => path));
  const wanted = all
    .filter(({ role, path }) => role !== "close" && (role !== "import" || !users.has(path)))
    .filter((use) => use.reason === "name" || !known.has(keyOf(use)))
    // A call that was traced to a relative is better evidence than a shared name.
    .sort((a, b) => Number(a.reason === "name") - Number(b.reason === "name"));
  return uniqueBy(wanted, keyOf).map(({ path, line, from, reason, through }) => ({
    path,
    line,
    from,
    reason,
    ...(through && { through }),
  }));
}

const keyOf = ({ path, line }: Place) => `${path}:${line}`;

/** The first of each list, then the second of each, so that one page is fair to all. */
function interleaved<Item>(lists: readonly Item[][]): Item[] {
  if (lists.length === 1) return lists.flat();
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}
