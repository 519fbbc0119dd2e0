// With headers, a function is declared in one place and defined in another.
// Each is a symbol, and calls lead to the second.
import { conventionsOf, familyWithId } from "../languages/catalog.js";
import type { Model, SymbolRow } from "./model.js";
import { fitting } from "./overloads.js";
import { useCount } from "./uses.js";

export const hasHeaders = (symbol: SymbolRow) => conventionsOf(symbol).isHeader !== undefined;
const isInHeader = (symbol: SymbolRow) => conventionsOf(symbol).isHeader?.(symbol.path) ?? false;
const isOutsideClass = ({ name, signature }: SymbolRow) => signature.includes(`::${name}`);

/** What a prototype stands for; nothing for any other symbol. */
export function definitionsBehind(model: Model, symbol: SymbolRow): SymbolRow[] {
  const { family, kind, name, qualifiedName } = symbol;
  const isMethod = kind === "method";
  const mayDeclare = isMethod ? !isOutsideClass(symbol) : kind === "function" && isInHeader(symbol);
  if (!hasHeaders(symbol) || !mayDeclare) return [];

  const namesakes = model.symbols
    .where({ name, family })
    .filter((other) =>
      isMethod
        ? isOutsideClass(other) && mayMean(other.qualifiedName, qualifiedName)
        : other.kind === kind &&
          other.qualifiedName === qualifiedName &&
          other.isExported &&
          !isInHeader(other),
    );
  // A class in a source file is that file's own.
  return fitting(
    symbol,
    namesakes.filter(({ path }) => isInHeader(symbol) || path === symbol.path),
  );
}

/** After `using namespace`, a definition leaves out the start of its whole name. */
export function mayMean(written: string, whole: string): boolean {
  return `.${whole}`.endsWith(`.${written}`);
}

/** Replaces each prototype with its definitions. A prototype that has uses of its own is kept as well. */
export function pastPrototypes(model: Model, symbols: readonly SymbolRow[]): SymbolRow[] {
  const all = symbols.flatMap((symbol) => {
    const definitions = definitionsBehind(model, symbol);
    return definitions.length === 0 || useCount(model, symbol.id) > 0
      ? [...definitions, symbol]
      : definitions;
  });
  return [...new Map(all.map((symbol) => [symbol.id, symbol])).values()];
}

/** The prototypes that may be left behind when a definition is removed. */
export function prototypesOf(
  model: Model,
  { name, qualifiedName, family }: Pick<SymbolRow, "name" | "qualifiedName" | "family">,
): SymbolRow[] {
  if (!familyWithId(family)?.conventions?.isHeader) return [];
  return model.symbols
    .where({ name, qualifiedName, family })
    .filter((other) => !conventionsOf(other).linksByName);
}
