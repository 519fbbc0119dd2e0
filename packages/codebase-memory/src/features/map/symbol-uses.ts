// The answers of `callers`, `callees` and `uses` for many symbols at once, in a form that is small enough to draw.
import { page, type Page } from "@amk/core/output";
import { CALL_ROLES, isCall } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { cached, groupBy, uniqueBy } from "../../model/lists.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { pastPrototypes } from "../../model/prototypes.js";
import { accountFor, isOwnKey, type Account } from "../../model/usage/account.js";
import { aliasesOf } from "../../model/usage/aliases.js";
import { positionOf } from "../../model/usage/positions.js";
import { byPosition, positionKey, type Position, type PossibleUse } from "../../model/usage/tiers.js";
import { certainUses, untracedUses } from "../../model/usage/traced.js";
import { isWithin } from "../callees.js";
import { asShown, withLocalCallsApart } from "../uses.js";

/** The path and the enclosing symbol are positions in `names`. `detail` is a role, or a mention's context. */
export type UseRow = [path: number, line: number, from: number | null, detail: string];

export interface SymbolUses {
  callers: Page<UseRow>;
  /** Positions among the symbols. The total counts those that are not among them too. */
  callees: Page<number>;
  certain: Page<UseRow>;
  /** Without `mentions`, these are only the untraced uses of its name, and there may be more. */
  possible: Page<UseRow>;
  /** They need a search of the text, and are absent where that was not made. */
  mentions?: Page<UseRow>;
}

/** The cost of searching, in matches that are judged. All the searches together take about a second. */
const COST = { name: 20, file: 4, all: 50_000 };
/** One search for a name that more files have, such as `id`, can cost as much as a hundred others. */
const FEW_FILES = 30;
/** The symbols share this many rows of each list. */
const ROWS = { all: 60_000, least: 5, most: 200 };

/**
 * `symbols` are in the order of the answer. `byRank` has them in the order in which to search for them, and those
 * that `first` names are searched for however common their names are.
 */
export function symbolUses(
  model: Model,
  symbols: readonly SymbolRow[],
  byRank: readonly SymbolRow[],
  first: ReadonlySet<string>,
) {
  model.occurrences.preloadTraced();
  const numbers = new Map(symbols.map(({ id }, number) => [id, number]));
  // `path#name` means all the overloads of a name, so they have one answer.
  const keyOf = ({ path, qualifiedName }: SymbolRow) => `${path}#${qualifiedName}`;
  const groups = [...groupBy(byRank, keyOf)].map(([key, named]) => ({
    key,
    named,
    meant: pastPrototypes(model, named),
  }));
  const accounts = searchSome(model, groups, first);
  const fromIndex = indexReader(model);
  const found = groups.map(({ key, named, meant }) => {
    const searched = accounts.get(key);
    const account = searched ?? fromIndex(meant);
    const callers = account.bySymbol.flatMap((uses) =>
      uniqueBy(
        uses.filter(({ role }) => isCall(role)),
        ({ path, line, from }) => `${path}:${line} ${from}`,
      ),
    );
    const callees = named.flatMap((each) => calleesOf(model, each));
    const { certain, possible } = withLocalCallsApart(model, meant, account);
    return { key, callers, callees, certain, possible, mentions: searched?.mentions };
  });

  const limit = rowsForEach(found.map(({ certain }) => certain.length));
  const names = new Map<string, number>();
  const numberOf = (name: string) => cached(names, name, () => names.size);
  function rows<Use extends Position>(
    uses: readonly Use[],
    detailOf: (use: Use) => string,
    most = limit,
  ): Page<UseRow> {
    const { items, total } = page(uses, { limit: most });
    return {
      items: items.map((use) => [
        numberOf(use.path),
        use.line,
        use.from ? numberOf(use.from) : null,
        detailOf(use),
      ]),
      total,
    };
  }
  const byKey = new Map(
    found.map(({ key, callers, callees, certain, possible, mentions }): [string, SymbolUses] => [
      key,
      {
        callers: rows(callers, ({ role }) => role),
        callees: {
          items: callees.flatMap((id) => numbers.get(id) ?? []).slice(0, limit),
          total: callees.length,
        },
        certain: rows(certain, (use) => asShown(use).role),
        possible: rows(possible, (use) => asShown(use).role, mentions ? limit : ROWS.least),
        mentions: mentions && rows(mentions, ({ context }) => context),
      },
    ]),
  );
  return { uses: symbols.flatMap((symbol) => byKey.get(keyOf(symbol)) ?? []), names: [...names.keys()] };
}

/** The whole accounts of as many symbols as the budget allows. Those with common names wait until last. */
function searchSome(
  model: Model,
  groups: readonly { key: string; meant: SymbolRow[] }[],
  first: ReadonlySet<string>,
) {
  const accounts = new Map<string, Account>();
  const filesWith = new Map<string, number>();
  let cost = 0;
  for (const mostFiles of [FEW_FILES, Infinity]) {
    for (const { key, meant } of groups) {
      if (cost > COST.all) return accounts;
      const { name = "" } = meant[0] ?? {};
      const files = cached(filesWith, name, () => model.filesThatMayHave([name]).length);
      if (accounts.has(key) || (files > mostFiles && !first.has(key))) continue;
      const account = accountFor(model, meant);
      const { certain, possible, mentions, namesakes } = account;
      cost += COST.name + COST.file * files + certain.length + possible.length + mentions.length + namesakes;
      accounts.set(key, account);
    }
  }
  return accounts;
}

/** Gives the part of the account that needs no search: all the certain uses, and most of the possible ones. */
function indexReader(model: Model) {
  const untraced = new Map<string, PossibleUse[]>();
  const byName = (symbol: SymbolRow) => {
    const { name, kind, family, isLocal, line, path } = symbol;
    const isOwn = isLocal || line === 1 || name.startsWith("@");
    return cached(untraced, [name, kind, family, isOwn && path].join(), () => {
      const uses = untracedUses(model, symbol).map((each): PossibleUse => ({
        ...positionOf(model, each),
        reason: "name",
      }));
      return uniqueBy(uses, positionKey).sort(byPosition);
    });
  };
  return (symbols: readonly SymbolRow[]) => {
    const bySymbol = symbols.map((each) => certainUses(model, each, aliasesOf(model, each)).sort(byPosition));
    return {
      bySymbol,
      certain: uniqueBy(bySymbol.flat(), (use) => `${positionKey(use)} ${use.role}`),
      possible: (symbols[0] ? byName(symbols[0]) : []).filter((use) => !isOwnKey(use, symbols)),
    };
  };
}

function calleesOf(model: Model, symbol: SymbolRow): number[] {
  const calls = model.occurrences
    .tracedIn(fileIdOf(symbol.id), CALL_ROLES)
    .filter((call) => isWithin(model, call, symbol))
    .sort((a, b) => a.line - b.line || a.column - b.column);
  return [...new Set(calls.map((call) => call.symbol))];
}

/** The longest that a list may be, for lists of these lengths to stay within their share. */
function rowsForEach(lengths: readonly number[]): number {
  let limit = ROWS.most;
  const rowsWith = () => lengths.reduce((sum, length) => sum + Math.min(length, limit), 0);
  while (limit > ROWS.least && rowsWith() > ROWS.all) limit = Math.max(ROWS.least, Math.floor(limit / 2));
  return limit;
}
