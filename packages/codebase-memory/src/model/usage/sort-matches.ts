// Decides what each match of a symbol's name is, where the index has not already shown it to be a use.
import { isUnsettled, type Occurrence } from "../../facts/occurrences.js";
import { conventionsOf, isOutlined, type Family } from "../../languages/catalog.js";
import { groupBy } from "../lists.js";
import { memoize } from "../memoize.js";
import type { Model } from "../model.js";
import { canRun, type Context } from "../text/context.js";
import { meaningOf, type Meaning } from "../text/meanings.js";
import type { Match } from "../text/search.js";
import {
  declarationText,
  isField,
  isInOtherCase,
  isLikelySpelling,
  plainName,
  type Named,
} from "../text/spellings.js";
import { mayMean } from "./traced.js";

/** A context makes the match a mention. `unrelated` is another spelling that is not tied to the symbol. */
export type Verdict = "possible" | "namesake" | "unrelated" | Context;

export interface Judged {
  match: Match;
  meaning: Meaning;
  verdict: Verdict;
}

/** Returns a function that judges the matches of some symbols' names. `renames` are the names that tags give them. */
export function judgeFor(
  model: Model,
  symbols: readonly Named[],
  renames: readonly string[],
): (match: Match) => Judged {
  const bySpelling = groupBy(symbols, ({ name }) => plainName(name));
  return (match) => {
    const meaning = meaningOf(model, match);
    const own = bySpelling.get(match.spelling);
    const verdict = own
      ? ofOwnName(model, match, meaning, own)
      : ofOtherSpelling(model, match, meaning, symbols, renames);
    return { match, meaning, verdict };
  };
}

function ofOwnName(model: Model, match: Match, meaning: Meaning, symbols: readonly Named[]): Verdict {
  const isCode = meaning.is === "local" || meaning.is === "occurrence";
  if (isCode && symbols.some((symbol) => isFieldArgument(model, match, symbol))) return "possible";
  if (meaning.is === "local") return "namesake";
  if (meaning.is === "text" && meaning.context !== "code") return meaning.context;
  const near = symbols.filter(({ family }) => family === match.file.source?.family);
  if (near.length === 0) return crossesLanguages(model, match, meaning, symbols) ? "code" : "namesake";
  if (meaning.is !== "occurrence") return meaning.is === "text" ? "possible" : "namesake";
  const isOpen = (each: Occurrence) => "name" in each && near.some((symbol) => mayMean(model, each, symbol));
  return meaning.occurrences.some(isOpen) ? "possible" : "namesake";
}

/** A macro can make a field's name of its argument, whatever else has that name where the macro is used. */
function isFieldArgument(model: Model, { file, offset }: Match, symbol: Named): boolean {
  if (!isField(symbol) || file.source?.family !== symbol.family) return false;
  const definitionsOf = (name: string) => declarationsNamed(model, symbol.family, name);
  return conventionsOf(symbol).isFieldArgument?.(file.text, offset, definitionsOf) ?? false;
}

const declarationsNamed = memoize((model, family: Family, name: string) =>
  model.symbols.where({ name, family }).map((symbol) => declarationText(model, symbol)),
);

function ofOtherSpelling(
  model: Model,
  match: Match,
  meaning: Meaning,
  symbols: readonly Named[],
  renames: readonly string[],
): Verdict {
  if (meaning.is === "local") return "unrelated";
  const isUntraced = meaning.is === "occurrence" && meaning.occurrences.some((each) => "name" in each);
  if (isUntraced && symbols.some((symbol) => isInOtherCase(match, symbol))) return "possible";
  if (renames.length === 0 && !symbols.some(isField)) return "unrelated";
  if (meaning.is === "text" && meaning.context !== "code")
    return canRun(meaning.context) && isLikelySpelling(match, false, renames) ? meaning.context : "unrelated";

  const isNear = symbols.some(({ family }) => family === match.file.source?.family);
  // In the field's own language, only a member of something untyped, such as a row, can be the field by another name.
  const isTied = isNear
    ? meaning.is === "occurrence" &&
      meaning.occurrences.some((each) => "name" in each && each.hasReceiver && isUnsettled(each))
    : crossesLanguages(model, match, meaning, symbols, !symbols.some(isField));
  const isOutlinedCode = isOutlined(match.file.source?.family ?? "");
  return isTied && isLikelySpelling(match, !isNear || isOutlinedCode, renames) ? "code" : "unrelated";
}

/**
 * Whether code in another language may mean one of the symbols. Nothing is traced between languages, so a field there
 * may mirror a field here, and anything may follow from a schema. `isInSchema` says that one is known to have the name.
 */
function crossesLanguages(
  model: Model,
  { file }: Match,
  meaning: Meaning,
  symbols: readonly Named[],
  isInSchema = false,
): boolean {
  const involvesSchema =
    isInSchema || [file.source, ...symbols].some((each) => each && isOutlined(each.family));
  const mirrors = (other: Pick<Named, "kind">) => (symbols.some(isField) ? isField(other) : involvesSchema);
  if (meaning.is === "declaration") return mirrors(meaning.symbol);
  if (meaning.is !== "occurrence") return true;
  return meaning.occurrences.some((each) => {
    if ("symbol" in each) return kindOf(model, each.symbol).some(mirrors);
    return isUnsettled(each) || involvesSchema || (each.reason === "unlisted" && symbols.some(isField));
  });
}

const kindOf = memoize((model, id: number) => model.symbols.where({ ids: [id] }));
