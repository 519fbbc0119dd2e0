// A whole account searches the project's text, which for every symbol would take minutes. So some symbols get a whole
// one, and the others get what the index alone can tell.
import { cached, uniqueBy } from "../../model/lists.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { accountFor, isOwnKey, type Account } from "../../model/usage/account.js";
import { aliasesOf } from "../../model/usage/aliases.js";
import { positionOf } from "../../model/usage/positions.js";
import { byPosition, positionKey, type PossibleUse } from "../../model/usage/tiers.js";
import { certainUses, untracedUses } from "../../model/usage/traced.js";

/** The cost of searching, in matches that are judged. It is counted and not timed, so that answers are repeatable. */
const COST = { name: 20, file: 4, filter: 1 / 200, all: 30_000 };
/** One search for a name that more files have, such as `id`, can cost as much as a hundred others. */
const FEW_FILES = 30;

/** The whole accounts of as many groups as the budget allows, by position. Those with common names wait until last. */
export function searchSome(model: Model, groups: readonly { meant: SymbolRow[]; isFirst: boolean }[]) {
  const accounts = new Map<number, Account>();
  const filesWith = new Map<string, number>();
  let cost = 0;
  for (const mostFiles of [FEW_FILES, Infinity]) {
    for (const [at, { meant, isFirst }] of groups.entries()) {
      if (cost > COST.all) return accounts;
      const { name = "" } = meant[0] ?? {};
      const files = cached(filesWith, name, () => {
        cost += COST.filter * model.listing.files.length;
        return model.filesThatMayHave([name]).length;
      });
      if (accounts.has(at) || (files > mostFiles && !isFirst)) continue;
      const account = accountFor(model, meant);
      const { certain, possible, mentions, namesakes } = account;
      cost += COST.name + COST.file * files + certain.length + possible.length + mentions.length + namesakes;
      accounts.set(at, account);
    }
  }
  return accounts;
}

/** Gives the part of an account that needs no search: all the certain uses, and the untraced uses of the name. */
export function indexReader(model: Model) {
  const untraced = new Map<string, PossibleUse[]>();
  function byName(symbol: SymbolRow): PossibleUse[] {
    const { name, kind, family, isLocal, line, path } = symbol;
    const dependsOnFile = isLocal || line === 1 || name.startsWith("@");
    return cached(untraced, `${name} ${kind} ${family} ${dependsOnFile && path}`, () => {
      const uses = untracedUses(model, symbol).map((each): PossibleUse =>
        Object.assign(positionOf(model, each), { reason: "name" as const }),
      );
      return uniqueBy(uses, positionKey).sort(byPosition);
    });
  }
  return (symbols: readonly SymbolRow[]): Pick<Account, "bySymbol" | "certain" | "possible"> => {
    const bySymbol = symbols.map((each) => certainUses(model, each, aliasesOf(model, each)).sort(byPosition));
    const [only] = bySymbol;
    // Only overloads and aliases can give one place twice, and the keys of all places would be costly to make.
    const isPlain = only && bySymbol.length === 1 && only.every(({ through }) => through === undefined);
    return {
      bySymbol,
      certain: isPlain ? only : uniqueBy(bySymbol.flat(), (use) => `${positionKey(use)} ${use.role}`),
      possible: (symbols[0] ? byName(symbols[0]) : []).filter((use) => !isOwnKey(use, symbols)),
    };
  };
}
