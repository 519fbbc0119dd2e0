// The answers of `callers`, `callees` and `uses` for many symbols at once, in a form that is small enough to draw.
import { CALL_ROLES, isCall } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { cached, groupBy, uniqueBy } from "../../model/lists.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { pastPrototypes } from "../../model/prototypes.js";
import type { Position } from "../../model/usage/tiers.js";
import { isWithin } from "../callees.js";
import { asShown, withLocalCallsApart } from "../uses.js";
import { indexReader, searchSome } from "./many-accounts.js";

/**
 * The total, and then four numbers for each of the first uses: its path, its line, the symbol around it or -1, and its
 * role or a mention's context. All but the line are positions in `names`. Objects would take several times the room.
 */
export type UseList = number[];

/** A list that would be empty is absent. */
export interface SymbolUses {
  callers?: UseList;
  /** The total, and then the positions of those that are among the symbols. */
  callees?: number[];
  certain?: UseList;
  possible?: UseList;
  mentions?: UseList;
  /** Whether the text was searched. If not, the mentions are unknown, and there may be more possible uses. */
  isSearched?: true;
}

/** The symbols share this many rows of each list. */
const ROWS = { all: 40_000, least: 5, most: 200 };

/**
 * `symbols` are in the order of the answer. `byRank` has them in the order in which to search for them, and those
 * that `first` names are searched for however common their names are. `callerCounts` tell how long the lists will be.
 */
export function symbolUses(
  model: Model,
  symbols: readonly SymbolRow[],
  byRank: readonly SymbolRow[],
  first: ReadonlySet<string>,
  callerCounts: readonly number[],
) {
  // `path#name` means all the overloads of a name, so they have one answer.
  const groups = [...groupBy(byRank, ({ path, qualifiedName }) => `${path}#${qualifiedName}`)].map(
    ([key, named]) => ({ named, meant: pastPrototypes(model, named), isFirst: first.has(key) }),
  );
  const accounts = searchSome(model, groups);
  const fromIndex = indexReader(model);
  const limit = rowsForEach(callerCounts);
  const calleesOf = calleesOfEach(model, symbols);
  const numbers = new Map(symbols.map(({ id }, number) => [id, number]));
  const names = new Map<string, number>();
  const numberOf = (name: string) => cached(names, name, () => names.size);

  function listOf<Use extends Position>(all: readonly Use[], detailOf: (use: Use) => string, most = limit) {
    if (all.length === 0) return undefined;
    const list = [all.length];
    for (const use of all.slice(0, most))
      list.push(numberOf(use.path), use.line, use.from ? numberOf(use.from) : -1, numberOf(detailOf(use)));
    return list;
  }

  const uses: SymbolUses[] = symbols.map(() => ({}));
  for (const [at, { named, meant }] of groups.entries()) {
    const searched = accounts.get(at);
    const account = searched ?? fromIndex(meant);
    const { certain, possible } = withLocalCallsApart(model, meant, account);
    const callers = account.bySymbol.flatMap((own) =>
      uniqueBy(
        own.filter(({ role }) => isCall(role)),
        ({ path, line, from }) => `${path}:${line} ${from}`,
      ),
    );
    const callees = named.flatMap(({ id }) => calleesOf.get(id) ?? []);
    const held = callees.flatMap((id) => numbers.get(id) ?? []).slice(0, limit);
    const answer: SymbolUses = {
      callers: listOf(callers, ({ role }) => role),
      callees: callees.length > 0 ? [callees.length, ...held] : undefined,
      certain: listOf(certain, (use) => asShown(use).role),
      possible: listOf(possible, (use) => asShown(use).role, searched ? limit : ROWS.least),
      mentions: searched && listOf(searched.mentions, ({ context }) => context),
      isSearched: searched && true,
    };
    for (const { id } of named) uses[numbers.get(id) ?? 0] = answer;
  }
  return { uses, names: [...names.keys()] };
}

function calleesOfEach(model: Model, symbols: readonly SymbolRow[]): Map<number, number[]> {
  const callees = new Map<number, number[]>();
  for (const [file, own] of groupBy(symbols, ({ id }) => fileIdOf(id))) {
    const calls = model.occurrences
      .readTracedIn(file, CALL_ROLES)
      .sort((a, b) => a.line - b.line || a.column - b.column);
    for (const symbol of own) {
      const within = calls.filter((call) => isWithin(model, call, symbol));
      callees.set(symbol.id, [...new Set(within.map((call) => call.symbol))]);
    }
  }
  return callees;
}

/** The longest that a list may be, for lists of these lengths to stay within their share. */
function rowsForEach(lengths: readonly number[]): number {
  let limit = ROWS.most;
  const rowsWith = () => lengths.reduce((sum, length) => sum + Math.min(length, limit), 0);
  while (limit > ROWS.least && rowsWith() > ROWS.all) limit = Math.max(ROWS.least, Math.floor(limit / 2));
  return limit;
}
