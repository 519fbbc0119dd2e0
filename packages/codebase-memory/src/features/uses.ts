import { counted, page, type Page, type PageRequest } from "@amk/core/output";
import { isCall, type OccurrenceRole } from "../facts/occurrences.js";
import { findFiles } from "../model/files.js";
import { groupBy } from "../model/lists.js";
import { lastPartOf, lookUpSymbol, splitSymbolArgument } from "../model/lookup.js";
import { memoize } from "../model/memoize.js";
import { missingMember } from "../model/missing-member.js";
import type { Model, SymbolRow } from "../model/model.js";
import { pastPrototypes } from "../model/prototypes.js";
import { withFate, type SymbolWithFate } from "../model/schema/tables.js";
import { excerptAt } from "../model/text/excerpt.js";
import { searchText } from "../model/text/search.js";
import { textFile } from "../model/text/text-file.js";
import { accountFor } from "../model/usage/account.js";
import { mentionLimit, unsearchedLimits, usageLimits } from "../model/usage/limits.js";
import { accountForText } from "../model/usage/text-uses.js";
import { byPosition } from "../model/usage/tiers.js";
import type { CertainUse, Mention, Position, PossibleUse, Tiers } from "../model/usage/tiers.js";
import { filesNamed } from "./named-in-text.js";

export interface UsesOptions extends PageRequest {
  /** Only uses in this role. */
  role?: OccurrenceRole | "mention";
  /** Search for the target as text, even if it names a symbol. */
  text?: boolean;
}

interface Excerpted {
  /** The line, or the part of it around the name, with secrets removed. */
  text: string;
}

/** `items` are the certain uses. In each list, tests come last. */
export interface Uses extends Page<CertainUse> {
  /** What the target names. With none, it was sought as text. */
  definitions: Page<SymbolWithFate>;
  possible: Page<PossibleUse & Excerpted>;
  mentions: Page<Mention & Excerpted>;
  /** How many lines were left out because the name provably means something else there. */
  namesakes: number;
  /** For a column of one word: how many lines were left out because they have it only as an ordinary word. */
  plainWords: number;
  /** There may be more uses than `items` has; `limits` says why. */
  lowerBound: boolean;
  limits: string[];
  /** Near matches, when nothing was found. */
  suggestions: string[];
  /** How many mentions in minified bundles and amk's own files were left out. The role `mention` lists them. */
  machineWritten?: number;
  /** Present if the target is a member that its owner lacks: says so, and names the members that have the name. */
  missingMember?: string;
  /** Present if nothing has the target as it was written, so that the lists are of this last part of it. */
  soughtAs?: string;
  /** The files that have the target as their name, if no symbol does. */
  files?: string[];
  /** When nothing was found: the text as files have it in another case, the commonest first. */
  otherCases?: { text: string; places: number }[];
}

type SoughtTiers = Tiers & Pick<Uses, "soughtAs">;

/** `symbol` is the target as a symbol's argument, if it can be one. */
export function uses(model: Model, target: string, symbol: string | undefined, request: UsesOptions): Uses {
  const { role, limit } = request;
  const lookup = symbol === undefined ? undefined : lookUpSymbol(model, symbol);
  const symbols = pastPrototypes(model, lookup?.matches ?? []);
  const tiers: SoughtTiers =
    symbols.length > 0 ? symbolTiers(model, symbols) : textTiers(model, target, symbol);

  const hasRole = (use: { role: string }) => role === undefined || use.role === role;
  const [certain, possible] = [
    tiers.certain.map(asShown).filter(hasRole),
    tiers.possible.map(asShown).filter(hasRole),
  ];
  const limits = [
    ...(possible.length > 0 ? [`${counted(possible.length, "place")} could not be traced`] : []),
    ...(symbols.length > 0 ? symbolLimits(model, symbols, tiers) : textLimits(model, target, tiers)),
  ];
  const excerpted = <Item extends Position>(all: readonly Item[]) => {
    const { items, total } = page(all, request);
    const text = ({ path, line, column }: Item) => excerptAt(textFile(model, path), line, column);
    return { items: items.map((item) => ({ ...item, text: text(item) })), total };
  };
  const { items, total } = page(certain, request);
  const { machineWritten = [], soughtAs } = tiers;
  return {
    items: items.map((use) => ({ ...use, ...(use.to && { to: { ...use.to } }) })),
    total,
    definitions: page(
      symbols.map((each) => withFate(model, each)),
      { limit },
    ),
    possible: excerpted(possible),
    mentions: excerpted(
      role === "mention" ? [...tiers.mentions, ...machineWritten] : tiers.mentions.filter(hasRole),
    ),
    namesakes: tiers.namesakes,
    plainWords: tiers.plainWords ?? 0,
    lowerBound: limits.length > 0,
    limits,
    suggestions: isEmpty(tiers) ? (lookup?.suggestions ?? []) : [],
    ...(role === undefined && machineWritten.length > 0 && { machineWritten: machineWritten.length }),
    ...(soughtAs !== undefined && { soughtAs }),
    ...(symbols.length === 0 && aboutText(model, target, symbol, tiers)),
  };
}

function aboutText(
  model: Model,
  target: string,
  symbol: string | undefined,
  tiers: SoughtTiers,
): Partial<Uses> {
  const files = filesNamed(model, target);
  // A key such as `settings.title` is no member, even if a table is called `settings`.
  const isKey = /^\p{Ll}/u.test(target) && tiers.soughtAs === undefined && !isEmpty(tiers);
  const missing = symbol !== undefined && files.length === 0 && !isKey && missingMember(model, symbol);
  const { matches = [] } = isEmpty(tiers) ? searchText(model, { texts: [target], anyCase: [target] }) : {};
  const otherCases = [...groupBy(matches, ({ spelling }) => spelling)]
    .map(([text, { length }]) => ({ text, places: length }))
    .sort((a, b) => b.places - a.places);
  return {
    ...(missing && { missingMember: missing.note }),
    ...(files.length > 0 && { files }),
    ...(otherCases.length > 0 && { otherCases }),
  };
}

function symbolTiers(model: Model, symbols: readonly SymbolRow[]): Tiers {
  const tiers = accountFor(model, symbols);
  return { ...tiers, ...withLocalCallsApart(model, symbols, tiers) };
}

/**
 * After `const { onClose } = props`, the name in `onClose()` is a local variable's. That is a call of what the member
 * held, so it is listed, but it is not a certain use of the member itself.
 */
export function withLocalCallsApart(
  model: Model,
  symbols: readonly SymbolRow[],
  tiers: Pick<Tiers, "certain" | "possible">,
): typeof tiers {
  if (!symbols.every(({ kind }) => kind === "property" || kind === "method")) return tiers;

  const certain: CertainUse[] = [];
  const possible = [...tiers.possible];
  for (const use of tiers.certain) {
    const { path, line, column, role, from, test } = use;
    if (isCall(role) && localPlaces(model, path).includes(placeNumber({ line, column })))
      possible.push({ path, line, column, role, from, test, reason: "name" });
    else certain.push(use);
  }
  return { certain, possible: possible.sort(byPosition) };
}

const placeNumber = ({ line, column }: Pick<Position, "line" | "column">) => line * 2 ** 26 + column;

/** As numbers, since the details of a whole graph ask about most files. */
const localPlaces = memoize((model, path: string) => {
  const file = model.files.at(path);
  return new Float64Array((file ? model.localsOf(file.id) : []).map(placeNumber));
});

export function asShown<Use extends { role: OccurrenceRole }>(use: Use): Use {
  return use.role === "close" ? { ...use, role: "render" } : use;
}

/** A member that is gone, or that is no symbol, is sought by its own name, and so is the `name` of `package#name`. */
function textTiers(model: Model, target: string, symbol: string | undefined): SoughtTiers {
  const tiers = accountForText(model, target);
  if (symbol === undefined || !isEmpty(tiers) || filesNamed(model, target).length > 0) return tiers;
  const { path, name } = splitSymbolArgument(symbol);
  const dot = name.lastIndexOf(".");
  const hasOwner = dot > 0 && lookUpSymbol(model, name.slice(0, dot)).matches.length > 0;
  const own = path !== undefined || hasOwner ? name.slice(dot + 1) : name;
  if (own === target || own === "") return tiers;
  const isExternal = path !== undefined && findFiles(model, path).length === 0;
  const owner = hasOwner ? lastPartOf(name.slice(0, dot)) : undefined;
  const found = accountForText(model, own, { isExternal, owner });
  return isExternal ? found : { ...found, soughtAs: own };
}

function symbolLimits(model: Model, symbols: readonly SymbolRow[], tiers: Tiers): string[] {
  return usageLimits(model, symbols, tiers, !tiers.certain.some(({ role }) => role !== "import"));
}

function textLimits(model: Model, target: string, { mentions, unread }: Tiers): string[] {
  const isVariable = /^[A-Z][A-Z\d_]+$/.test(target);
  const secrets = isVariable ? model.listing.excluded.filter(({ reason }) => reason === "secret") : [];
  const paths = secrets
    .map(({ path }) => path)
    .sort((a, b) => Number(b.includes("env")) - Number(a.includes("env")) || a.length - b.length);
  return [
    ...mentionLimit(mentions),
    ...(paths.length > 0
      ? [`${counted(paths.length, "secret file")}, such as ${paths[0]}, stayed unopened`]
      : []),
    ...unsearchedLimits(model, unread),
  ];
}

function isEmpty({ certain, possible, mentions }: Tiers): boolean {
  return certain.length + possible.length + mentions.length === 0;
}
