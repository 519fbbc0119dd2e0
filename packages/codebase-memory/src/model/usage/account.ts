// Accounts for every place where a symbol's name stands. All questions about its users are views of this.
import { classConstructedBy } from "../relatives.js";
import { cached, groupBy, uniqueBy } from "../lists.js";
import { lastPartOf } from "../lookup.js";
import type { Lasting, Model, SymbolRow } from "../model.js";
import { COMMENT_LINE } from "../project-text.js";
import { columnSorter } from "../schema/other-columns.js";
import { isOneWordColumn, mayBeColumn } from "../schema/plain-words.js";
import { ownerNameOf } from "../symbols.js";
import { isNamedLike, receiverAt } from "../text/receivers.js";
import { servedRpcNames } from "../text/rpc-names.js";
import { searchText } from "../text/search.js";
import { declarationText, otherNamesOf, searchFor } from "../text/spellings.js";
import { aliasesOf, type Alias } from "./aliases.js";
import { isConfined } from "./confined.js";
import { importsOfDefault, isDefaultExport } from "./default-exports.js";
import { usesOnDependencyBases } from "./hidden-dispatch.js";
import { withMachineWrittenApart } from "./machine-written.js";
import { otherCallTest } from "./plain-fields.js";
import { asMention, asPossible, asPossibleImport, positionOf } from "./positions.js";
import { usesByRegisteredName } from "./registered-names.js";
import { judgeFor, type Judged } from "./sort-matches.js";
import { byPosition, byWeight, positionKey, type CertainUse, type PossibleUse, type Tiers } from "./tiers.js";
import { certainUses, untracedUses, usesOfRelatives } from "./traced.js";

export interface Account extends Tiers {
  /** The certain uses of each symbol, in the order of the symbols. */
  bySymbol: CertainUse[][];
  aliases: Alias[];
}

const BYTES_PER_PLACE = 200;

const accounts = new WeakMap<Lasting, Map<string, Account>>();

/** The next page, and `uses` after `callers`, ask for the same account. It is shared, so no caller may change it. */
export function accountFor(model: Model, symbols: readonly SymbolRow[]): Account {
  const key = symbols.map(({ id, family }) => `${id} ${family}`).join();
  const known = cached(accounts, model.lasting, () => new Map<string, Account>());
  return cached(known, key, () => {
    const account = withMachineWrittenApart(model, makeAccount(model, symbols));
    const { certain, possible, mentions, namesakes } = account;
    const places = 1 + symbols.length + certain.length + possible.length + mentions.length;
    model.lasting.weight += BYTES_PER_PLACE * places;
    model.weight += BYTES_PER_PLACE * (places + namesakes);
    return account;
  });
}

function makeAccount(model: Model, symbols: readonly SymbolRow[]): Account {
  const aliases = symbols.map((symbol) => aliasesOf(model, symbol));
  const bySymbol = symbols.map((symbol, at) =>
    certainUses(model, symbol, aliases[at] ?? []).sort(byPosition),
  );
  const certain = uniqueBy(bySymbol.flat(), (use) => `${positionKey(use)} ${use.role}`).sort(byPosition);

  // A constructor is called by the name of its class, and a function by the names of its aliases.
  const named = [
    ...symbols,
    ...symbols.flatMap((symbol) => classConstructedBy(model, symbol) ?? []),
    ...aliases.flat().map(({ symbol }) => symbol),
  ];
  const byName = uniqueBy(named, ({ name, kind, family, isLocal, path }) =>
    [name, kind, family, (isLocal || name.startsWith("@")) && path].join(),
  );
  const traced: PossibleUse[] = [
    ...usesOfRelatives(model, symbols),
    ...symbols
      .flatMap((symbol) => usesOnDependencyBases(model, symbol))
      .map((each): PossibleUse => ({ ...positionOf(model, each), reason: "supertype" })),
    ...[
      ...byName.flatMap((symbol) => untracedUses(model, symbol)),
      ...symbols.flatMap((symbol) => usesByRegisteredName(model, symbol)),
    ].map((each): PossibleUse => ({ ...positionOf(model, each), reason: "name" })),
    ...symbols
      .filter((symbol) => isDefaultExport(model, symbol))
      .flatMap((symbol) => importsOfDefault(model, symbol))
      .map((row) => asPossibleImport(model, row)),
  ];
  const known = new Set(certain.map(positionKey));
  const untraced = traced
    .filter((use) => !known.has(positionKey(use)) && known.add(positionKey(use)))
    .filter((use) => !isOwnKey(use, symbols));
  const isOtherCall = otherCallTest(model, symbols);
  const otherCalls = new Set(
    untraced.filter((use) => use.reason === "name" && !use.through && isOtherCall(use)),
  );
  const possible = untraced.filter((use) => !otherCalls.has(use));

  const renames = [
    ...new Set(
      symbols
        .flatMap((symbol) => otherNamesOf(symbol, declarationText(model, symbol)))
        .concat(
          uniqueBy(symbols, ({ name, kind }) => `${name} ${kind}`).flatMap((symbol) =>
            servedRpcNames(model, symbol),
          ),
        ),
    ),
  ];
  const { matches, unread } = searchText(model, searchFor(named, renames));
  const whoseColumn = columnSorter(model, symbols);
  const isHomeOnly = symbols.every((symbol, at) => isConfined(model, symbol, bySymbol[at] ?? []));
  const isOutOfReach = ({ match, verdict }: Judged) =>
    isHomeOnly && verdict !== "unrelated" && !symbols.some(({ path }) => path === match.file.path);
  const judge = judgeFor(model, byName, renames);
  const declares = declarationTest(named);
  const judged = matches
    .filter(({ file, line, column }) => !known.has(positionKey({ path: file.path, line, column })))
    .map(judge)
    .map((each): Judged =>
      whoseColumn(each.match) === "other" ||
      isOutOfReach(each) ||
      (each.verdict === "code" && isOtherCall({ ...each.match, path: each.match.file.path }))
        ? { ...each, verdict: "namesake" }
        : each,
    )
    .filter((each) => !declares(each) && !isRecorded(model, each, known));

  const plain = new Set(
    symbols.every(isOneWordColumn)
      ? judged.filter((each) => whoseColumn(each.match) !== "own" && isPlainWord(each))
      : [],
  );
  const plainLines = new Set([...plain].map(({ match }) => `${match.file.path}:${match.line}`));
  const rest = sortedInto(
    model,
    judged.filter((each) => !plain.has(each)),
    [...new Set(symbols.map((symbol) => lastPartOf(ownerNameOf(symbol) ?? "")))].filter(Boolean),
  );
  // A statement that names a column's table is far better evidence than the column's name alone.
  const inOwnTable = new Set(
    judged
      .filter(({ match }) => whoseColumn(match) === "own")
      .map(({ match }) => positionKey({ ...match, path: match.file.path })),
  );
  rest.mentions.sort(
    (a, b) => Number(inOwnTable.has(positionKey(b))) - Number(inOwnTable.has(positionKey(a))),
  );
  const certainLines = new Set(certain.map(({ path, line }) => `${path}:${line}`));
  const listed = new Set(
    [...certain, ...possible, ...rest.possible, ...rest.mentions].map(({ path, line }) => `${path}:${line}`),
  );
  return {
    certain,
    bySymbol,
    aliases: aliases.flat(),
    possible: [...possible, ...rest.possible].sort(byPosition),
    mentions: rest.mentions.filter(({ path, line }) => !certainLines.has(`${path}:${line}`)),
    namesakes: [
      ...new Set([...rest.namesakes, ...[...otherCalls].map(({ path, line }) => `${path}:${line}`)]),
    ].filter((line) => !listed.has(line)).length,
    plainWords: [...plainLines].filter((line) => !listed.has(line)).length,
    unread,
    broken: [...new Set(matches.flatMap(({ file }) => (file.source?.problem ? file.path : [])))],
  };
}

/** `namesakes` are `path:line`. `owners` are the names of the types whose member is sought. */
export function sortedInto(model: Model, judged: readonly Judged[], owners: readonly string[] = []) {
  const possible: Tiers["possible"] = [];
  const mentions: Tiers["mentions"] = [];
  const namesakes = new Set<string>();
  for (const { match, meaning, verdict } of judged) {
    const [occurrence] = meaning.is === "occurrence" ? meaning.occurrences : [];
    if (verdict === "namesake") namesakes.add(`${match.file.path}:${match.line}`);
    else if (verdict === "possible")
      possible.push({ ...asPossible(model, match), ...(occurrence && { role: occurrence.role }) });
    else if (verdict !== "unrelated") {
      const mention = asMention(model, match, verdict);
      const receiver = owners.length > 0 ? receiverAt(match, verdict) : undefined;
      if (receiver !== undefined)
        mention.access = owners.some((owner) => isNamedLike(receiver, owner)) ? "owner" : "other";
      mentions.push(mention);
    }
  }
  return { possible, mentions: byWeight(mentions, owners), namesakes: [...namesakes] };
}

function isPlainWord({ match, verdict }: Judged): boolean {
  const isMention = verdict !== "possible" && verdict !== "namesake" && verdict !== "unrelated";
  return isMention && !mayBeColumn(match, verdict);
}

/** The key that declares a member of a literal is also recorded as a write, since it may set a field of some type. */
export function isOwnKey({ path, line, role }: PossibleUse, symbols: readonly SymbolRow[]): boolean {
  return role === "write" && symbols.some((symbol) => symbol.path === path && symbol.line === line);
}

/** A symbol's documentation and a field's tags are parts of its declaration. */
function declarationTest(symbols: readonly SymbolRow[]): (judged: Judged) => boolean {
  const ids = new Set(symbols.map(({ id }) => id));
  const byPath = groupBy(symbols, ({ path }) => path);
  return ({ match, meaning }) => {
    if (meaning.is === "declaration") return ids.has(meaning.symbol.id);
    const inFile = byPath.get(match.file.path);
    if (!inFile || meaning.is !== "text" || meaning.context !== "comment") return false;
    let below = match.line;
    while (COMMENT_LINE.test(match.file.lineText(below))) below++;
    return inFile.some(({ startLine }) => startLine === below);
  };
}

/** An occurrence can start before its word, at a mark such as `$`. */
function isRecorded(model: Model, { meaning }: Judged, known: ReadonlySet<string>): boolean {
  return (
    meaning.is === "occurrence" &&
    meaning.occurrences.some((each) => known.has(positionKey(positionOf(model, each))))
  );
}
