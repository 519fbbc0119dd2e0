import { page, type Page, type PageRequest } from "@amk/core/output";
import { USE_ROLES } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { conventionsOf } from "../../languages/catalog.js";
import { filesOfModule } from "../../model/files.js";
import { familiesWithCalls, indexGaps } from "../../model/gaps.js";
import { memoize } from "../../model/memoize.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { definitionsBehind } from "../../model/prototypes.js";
import { variantSearchOf, variantsOf } from "../../model/relatives.js";
import {
  isGeneratedAccessor,
  ownerNameOf,
  symbolsIn,
  toCodeSymbol,
  type CodeSymbol,
} from "../../model/symbols.js";
import { isLoadedByPath } from "../../model/usage/entry-points.js";
import { checkoutLimits } from "../../model/usage/limits.js";
import { useCount } from "../../model/uses.js";
import { tally } from "../coverage.js";
import { ImplicitUses, namedInText, type ImplicitUse } from "./implicit-uses.js";

export interface OrphansOptions extends PageRequest {
  kind?: SymbolKind;
  /** A folder or a file. */
  module?: string;
  /** Also list exported symbols, as suits an application that nothing else imports. */
  exported?: boolean;
}

/** `items` are leads, not proof: symbols for which no use was found. Private ones come first, then the longest. */
export interface Orphans extends Page<CodeSymbol> {
  /** How many other symbols have no traced use, by the reason why each is not a lead. */
  allowed: Record<string, number>;
  /** Why a use may have been missed, or a part of the project not judged. */
  limits: string[];
}

/** Fields are filled and read by name far too often to judge, and a namespace is only its contents. */
const UNJUDGED_KINDS = new Set<SymbolKind>(["property", "namespace"]);

export function orphans(model: Model, request: OrphansOptions): Orphans {
  const traced = familiesWithCalls(model);
  const written = filesOfModule(model, request.module).filter(
    ({ isTest, isGenerated }) => !isTest && !isGenerated,
  );
  const files = written.filter(({ family }) => traced.has(family));
  const unused = unusedAmong(
    model,
    files.flatMap(({ id }) => unnamedIn(model, id)),
  );

  const implicitUses = new ImplicitUses(model, request.exported ?? false);
  const reasons = new Map<SymbolRow, ImplicitUse | undefined>(
    unused.map((each) => [each, implicitUses.for(each)]),
  );
  const suspects = unused.filter((symbol) => reasons.get(symbol) === undefined);
  for (const symbol of namedInText(model, suspects)) reasons.set(symbol, "named in text");
  for (const symbol of suspects)
    if (reasons.get(symbol) === undefined && isLoadedByPath(model, symbol))
      reasons.set(symbol, "entry point");

  const isAsked = ({ kind }: SymbolRow) => request.kind === undefined || kind === request.kind;
  const suspected = unused.filter((symbol) => isAsked(symbol) && reasons.get(symbol) === undefined);
  const names = new Set(suspected.map(({ path, qualifiedName }) => `${path}#${qualifiedName}`));
  const leads = suspected
    .filter((symbol) => !names.has(`${symbol.path}#${ownerNameOf(symbol)}`))
    .sort((a, b) => a.isExported - b.isExported || b.endLine - b.line - (a.endLine - a.line));

  const unjudged = new Set(
    written.filter(({ family }) => !traced.has(family)).map(({ language }) => language),
  );
  return {
    ...page(leads.map(toCodeSymbol), request),
    allowed: tally(unused.filter(isAsked).flatMap((symbol) => reasons.get(symbol) ?? [])),
    limits: [
      ...indexGaps(model, new Set(files.map(({ family }) => family))),
      ...checkoutLimits(model),
      ...(model.callsAreOn && unjudged.size > 0
        ? [`no calls are known in ${[...unjudged].join(", ")}, so that code is not judged`]
        : []),
    ],
  };
}

/** The symbols of a file that nothing outside them names. A use of a member is a use of its owner. */
function unnamedIn(model: Model, file: number): Candidate[] {
  const symbols = model.symbols.namesIn(file);
  const names = new Map<number, string>();
  const fieldLines = new Set<number>();
  for (const { 0: id, 1: qualifiedName, 2: kind, 4: line } of symbols) {
    names.set(id, qualifiedName);
    if (kind === "property") fieldLines.add(line);
  }

  // Uses are counted by name, so that a getter and its setter, or a type and its value, are judged together.
  const used = new Set<string>();
  for (const { enclosing: source, symbol: target } of model.occurrences.ofSymbolsIn(file, USE_ROLES)) {
    const user = `${names.get(source) ?? ""}.`;
    let name = names.get(target) ?? "";
    while (name !== "" && !user.startsWith(`${name}.`)) {
      used.add(name);
      name = name.slice(0, Math.max(0, name.lastIndexOf(".")));
    }
  }
  return symbols
    .filter(({ 1: name, 2: kind, 3: isLocal }) => !isLocal && !UNJUDGED_KINDS.has(kind) && !used.has(name))
    .map(({ 0: id, 4: line }) => ({ id, isBesideField: fieldLines.has(line) }));
}

interface Candidate {
  id: number;
  /** A field is declared on its line, so it may be that field's accessor. */
  isBesideField: boolean;
}

/** Leaves out those that stand for another symbol, or whose other definitions are used. */
function unusedAmong(model: Model, candidates: readonly Candidate[]): SymbolRow[] {
  const symbols = model.symbols.where({ ids: candidates.map(({ id }) => id) });
  const besideFields = new Set(candidates.flatMap(({ id, isBesideField }) => (isBesideField ? id : [])));
  const isAccessor = (symbol: SymbolRow) =>
    besideFields.has(symbol.id) && isGeneratedAccessor(symbol, symbolsIn(model, fileIdOf(symbol.id)));
  model.symbols.preload({
    named: symbols.flatMap((each) => variantSearchOf(each, conventionsOf(each)) ?? []),
  });
  return symbols
    .filter((symbol) => !isTagOfTypedef(model, symbol) && !isAccessor(symbol))
    .filter((symbol) =>
      [...definitionsBehind(model, symbol), ...variantsOf(model, symbol)].every(
        ({ id }) => !isUsed(model, id),
      ),
    );
}

const isUsed = memoize((model, id: number) => useCount(model, id) > 0);

/** Whether a symbol is the `tag` of `typedef struct tag { … } name;`. */
function isTagOfTypedef(model: Model, symbol: SymbolRow): boolean {
  const { kind, startLine, endLine } = symbol;
  if ((kind !== "struct" && kind !== "enum") || !conventionsOf(symbol).aliasedType) return false;
  return symbolsIn(model, fileIdOf(symbol.id)).some(
    (other) => other.kind === "type" && other.startLine === startLine && other.endLine === endLine,
  );
}
