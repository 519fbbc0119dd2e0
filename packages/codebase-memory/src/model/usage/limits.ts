// Why the certain uses of a symbol may not be all of them.
import { counted, listed } from "@amk/core/output";
import { findOmissions } from "@amk/core/project";
import { conventionsOf } from "../../languages/catalog.js";
import { usesAsValue } from "../constructions.js";
import { CALLS_ARE_OFF, untracedLanguages } from "../gaps.js";
import { conformsBeside, hasForeignSupertype, typesOwning } from "../hierarchy.js";
import { supertypesOf } from "../inheritance.js";
import { lastPartOf, splitSymbolArgument } from "../lookup.js";
import { memoize } from "../memoize.js";
import { missingMember } from "../missing-member.js";
import type { Model, SymbolRow } from "../model.js";
import { classConstructedBy, isCalledImplicitly, membersNamed, overriddenBy } from "../relatives.js";
import { canRun } from "../text/context.js";
import { searchText } from "../text/search.js";
import { textFile } from "../text/text-file.js";
import { isDefaultExport } from "./default-exports.js";
import { frameworkLoading } from "./entry-points.js";
import { globImporterOf } from "./glob-imports.js";
import { usesOnDependencyBases, usesOnDependencyTypes } from "./hidden-dispatch.js";
import type { Mention, Tiers } from "./tiers.js";
import { unnamedUseOf } from "./unnamed-uses.js";

/** What the repository has, and this checkout or the index leaves out. */
export const checkoutLimits = memoize((model): string[] => {
  const [omitted, ...others] = findOmissions(model.root);
  const more = others.length > 0 ? `, with ${counted(others.length, "other path")}` : "";
  const cut = model.hasUnlistedFiles ? ['some files could not be listed (see "amk coverage")'] : [];
  return [...(omitted ? [`${omitted.reason}${more}`] : []), ...cut];
});

export function mentionLimit(mentions: readonly Mention[]): string[] {
  // Answers list a line once, however often it has the name.
  const { size: length } = new Set(mentions.map(({ path, line }) => `${path}:${line}`));
  return length === 0 ? [] : [`${counted(length, "mention")} may be ${length === 1 ? "a use" : "uses"}`];
}

export function unsearchedLimits(model: Model, unread: readonly string[]): string[] {
  const files = `${listed(unread, 2)} could not be searched`;
  return [...(unread.length > 0 ? [files] : []), ...checkoutLimits(model)];
}

/** For a name that no symbol has: it may still be used, and be defined where amk cannot see. */
export function unknownNameLimits(model: Model, symbol: string): string[] {
  const name = lastPartOf(splitSymbolArgument(symbol).name);
  const { matches, unread } = searchText(model, { texts: [name] });
  const places = `"${name}" stands in ${counted(matches.length, "place")}, which "amk uses" lists`;
  const missing = missingMember(model, symbol);
  return [
    ...(missing ? [missing.note] : []),
    ...(matches.length > 0 ? [places] : []),
    ...unsearchedLimits(model, unread),
  ];
}

/**
 * The reasons other than possible uses. `isUnused` means that no use is certain. A zero is complete only if the name
 * stands nowhere else, so then even a comment outside the symbol counts.
 */
export function usageLimits(
  model: Model,
  symbols: readonly SymbolRow[],
  tiers: Tiers,
  isUnused: boolean,
): string[] {
  const open = tiers.mentions.filter(
    (each) => canRun(each.context) || (isUnused && !isInside(each, symbols)),
  );
  const unnamed =
    firstReason(symbols, (symbol) => unnamedUseOf(model, symbol)) ??
    (isUnused ? firstReason(symbols, (symbol) => unnamedUserOf(model, symbol)) : undefined) ??
    firstReason(symbols, (symbol) => globLimit(model, symbol)) ??
    firstReason(symbols, (symbol) => dispatchLimit(model, symbol));
  return [
    ...mentionLimit(open),
    ...(unnamed ? [unnamed] : []),
    ...(model.callsAreOn ? untracedLanguages(new Set(symbols.map(({ family }) => family))) : [CALLS_ARE_OFF]),
    ...(tiers.broken?.length ? [`${listed(tiers.broken, 2)} could not be parsed in full`] : []),
    ...unsearchedLimits(model, tiers.unread),
  ];
}

function firstReason(symbols: readonly SymbolRow[], reasonOf: (symbol: SymbolRow) => string | undefined) {
  for (const symbol of symbols) {
    const reason = reasonOf(symbol);
    if (reason !== undefined) return reason;
  }
  return undefined;
}

function globLimit(model: Model, symbol: SymbolRow): string | undefined {
  const importer = globImporterOf(model, symbol);
  return importer && `${importer} imports its file by a pattern`;
}

/** The uses on a dependency's types that are not listed as possible, and that are not ruled out either. */
function dispatchLimit(model: Model, symbol: SymbolRow): string | undefined {
  const count = usesOnDependencyTypes(model, symbol).length - usesOnDependencyBases(model, symbol).length;
  return count > 0
    ? `${counted(count, "use")} of the name on a dependency's type may reach it (see "amk uses --text")`
    : undefined;
}

function isInside({ path, line }: Mention, symbols: readonly SymbolRow[]): boolean {
  return symbols.some((symbol) => symbol.path === path && symbol.startLine <= line && line <= symbol.endLine);
}

/** How code outside the project may reach a symbol that nothing in the project names. */
export function unnamedUserOf(model: Model, symbol: SymbolRow): string | undefined {
  if (isEntryPoint(symbol)) return "a program or a module starts at it";
  const framework = frameworkLoading(model, symbol);
  if (framework) return `${framework} finds it by convention`;
  if (isCalledImplicitly(symbol)) return "the language can call it without naming it";
  if (isDecorated(model, symbol)) return "it is decorated, so a framework may use it";
  if (isDefaultExport(model, symbol)) return "it is a default export, which a framework may load by its path";
  if (isConstructedIndirectly(model, symbol)) return "code that is given its type may construct that";
  if (symbol.isTest) return "a test runner may use it";
  if (symbol.kind === "method" && conventionsOf(symbol).hasStructuralInterfaces && symbol.isExported)
    return "a dependency may call it through an interface";
  if (
    symbol.kind === "method" &&
    /\boverride\b/.test(symbol.signature) &&
    overriddenBy(model, symbol).length === 0
  )
    return "it overrides a dependency's method";
  const isForeign = (type: SymbolRow) => hasForeignSupertype(model, type);
  return typesOwning(model, symbol).some(isForeign) || conformsBeside(model, symbol)
    ? "its type extends a dependency's, which may use it"
    : undefined;
}

/** Whether a constructor's class is passed on, or a protocol lets generic code construct it. */
function isConstructedIndirectly(model: Model, symbol: SymbolRow): boolean {
  const type = classConstructedBy(model, symbol);
  if (!type) return false;
  const requires = (each: SymbolRow) =>
    each.kind === "interface" && membersNamed(model, each, symbol.name).length > 0;
  return usesAsValue(model, type).length > 0 || supertypesOf(model, type).some(requires);
}

export function isEntryPoint(symbol: SymbolRow): boolean {
  return (
    ["main", "_"].includes(symbol.name) || (conventionsOf(symbol).entryPoints?.test(symbol.name) ?? false)
  );
}

/** `@decorator`, `#[attribute]` or `[Attribute]`. */
const DECORATOR = /^\s*(\w+\s+)*@[\p{L}_]|^\s*#\[|^\s*\[[A-Z]/u;

/** Some grammars put a decorator inside what it decorates, and others on the line before. */
export function isDecorated(model: Model, { path, startLine, line }: SymbolRow): boolean {
  const file = textFile(model, path);
  const standsAlone =
    startLine > 1 && /^\s*(#?\[.*\]|@[\w.]+(\(.*\))?)\s*$/.test(file.lineText(startLine - 1));
  for (let at = standsAlone ? startLine - 1 : startLine; at <= line; at++)
    if (DECORATOR.test(file.lineText(at))) return true;
  return false;
}
