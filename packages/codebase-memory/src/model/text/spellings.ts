// The ways in which a symbol's name is written outside its own language.
import { conventionsOf } from "../../languages/catalog.js";
import type { Model, SymbolRow } from "../model.js";
import { isDataName } from "./context.js";
import { declaredRpcNames } from "./rpc-names.js";
import { partsOf, type Match, type Search } from "./search.js";
import { textFile } from "./text-file.js";

/** What is needed to look for a symbol's name. The symbol need no longer exist. */
export type Named = Pick<SymbolRow, "name" | "kind" | "family" | "path">;

export function isField({ kind }: Pick<Named, "kind">): boolean {
  return kind === "property";
}

/** A name without the marks that its uses may lack, as in `@total` and `total=`. An operator has none. */
export function plainName(name: string): string {
  const plain = name.replace(/^[#$@]+(?=.)|(?<=\w)=$/g, "");
  return /^[\p{L}_$]/u.test(plain) ? plain : "";
}

/** The names that a field's tags or annotations give it. `declaration` is the lines that declare it. */
export function renamesOf(field: Pick<Named, "path" | "family">, declaration: string): string[] {
  const pattern = conventionsOf(field).fieldRenames;
  const matches = pattern ? [...declaration.matchAll(pattern)] : [];
  return matches.flatMap((groups) => groups.slice(1).find(Boolean) ?? []).filter((name) => /\w/.test(name));
}

/** The names that a symbol has in data, in a database or in generated code. */
export function otherNamesOf(symbol: Named, declaration: string): string[] {
  if (isField(symbol)) return renamesOf(symbol, declaration);
  return conventionsOf(symbol).otherNames?.(symbol, declaration) ?? declaredRpcNames(symbol);
}

export function declarationText(model: Model, { path, startLine, endLine }: SymbolRow): string {
  const file = textFile(model, path);
  return file.text.slice(file.startOfLine(startLine), file.startOfLine(endLine + 1));
}

/** A field is also sought in its other cases, and by the names in `renames`. */
export function searchFor(symbols: readonly Named[], renames: readonly string[]): Search {
  const namesOf = (some: readonly Named[]) => [...new Set(some.map(({ name }) => plainName(name)))];
  return {
    texts: [...namesOf(symbols), ...renames],
    names: [...namesOf(symbols.filter(isField)), ...renames],
    anyCase: namesOf(symbols.filter((symbol) => conventionsOf(symbol).anyCase?.[symbol.kind])),
  };
}

/** Whether a match is a symbol's name in another case, at a place where its language ignores the case. */
export function isInOtherCase({ file, offset, spelling }: Match, symbol: Named): boolean {
  const use = conventionsOf(symbol).anyCase?.[symbol.kind];
  if (!use || file.source?.family !== symbol.family) return false;
  use.lastIndex = offset;
  return spelling.toLowerCase() === symbol.name.toLowerCase() && use.test(file.text);
}

/**
 * Whether another spelling of a field's name is likely to mean the field. A name of several words is rare enough.
 * A single word must be written as data has it, and in the usual case for data or as a tag has it.
 */
export function isLikelySpelling(match: Match, isInCode: boolean, renames: readonly string[]): boolean {
  const { spelling } = match;
  const isUsual = spelling === spelling.toLowerCase() || renames.includes(spelling);
  if (partsOf(spelling).length > 1) return isUsual || !spelling.includes("-");
  return isUsual && (isInCode || isDataName(match));
}
