import { isType } from "../facts/symbol-kinds.js";
import { conventionsOf } from "../languages/catalog.js";
import { folderOf } from "../languages/paths.js";
import type { Model, SymbolRow } from "./model.js";
import { closestNames } from "./near-matches.js";
import { declarationOf, inOwnFamily } from "./schema/tables.js";
import { symbolAround } from "./symbols.js";
import { membersByAlias } from "./type-tags.js";
import { useCount } from "./uses.js";

export interface Lookup {
  /** The most likely first. */
  matches: SymbolRow[];
  /** When nothing matches, these are similar arguments that do match. */
  suggestions: string[];
}

/** Splits `path#name`. A `#` that starts a name marks a private member in JavaScript. */
export function splitSymbolArgument(argument: string): { path?: string; name: string } {
  const parts = /^(.*?[^.#])#(#?[^/]+)$/s.exec(argument.trim());
  const name = (parts?.[2] ?? argument.trim()).replace(/\(\)$/, "").replace(/(?<=\w)::/g, ".");
  return parts ? { path: parts[1]?.replaceAll("\\", "/").replace(/^\.\//, ""), name } : { name };
}

/** Finds what `name`, `Class.method`, `module.name`, `path#name` or `path:line` means. */
export function lookUpSymbol(model: Model, argument: string): Lookup {
  const asWritten = lookUpDotted(model, argument);
  if (asWritten.matches.length > 0) return asWritten;

  // As a language's own manual would write it: `Shop::Cart#total`, `App\Cart::total`, `Cart->$total`,
  // `crate::cart::total`, Ruby's `Cart.new` or Go's `(*Cart).Total`.
  const dotted = argument.replace(/(::|->)\$?|#(?<=^[A-Z][\w:]*#)/g, ".");
  const spellings = new Set([
    dotted.replaceAll("\\", "."),
    dotted.replace(/^[\w\\]*\\/, ""),
    dotted.replace(/^((crate|self|super)\.)+/, ""),
    dotted.replace(/\.new$/, ".initialize"),
    dotted.replace(/\(\*?([\w.]+)\)\./, "$1."),
  ]);
  spellings.delete(argument);
  const lookups = [...spellings].map((spelling) => lookUpDotted(model, spelling));
  const isHelpful = ({ suggestions }: Lookup) => suggestions.length > 0;
  return lookups.find(({ matches }) => matches.length > 0) ?? lookups.find(isHelpful) ?? asWritten;
}

function lookUpDotted(model: Model, argument: string): Lookup {
  const place = /^(.+\.\w+):(\d+)$/.exec(argument.trim());
  if (place) return { matches: symbolsAround(model, place[1] ?? "", Number(place[2])), suggestions: [] };

  const { path, name } = splitSymbolArgument(argument);
  const ownName = lastPartOf(name);
  // In some languages a name may have a dot of its own, as R's `print.cart` does.
  const namesakes = model.symbols.where({ names: [ownName, name] });

  const placed =
    path === undefined
      ? namesakes
      : firstNonEmpty(namesakes, [
          (symbol) => symbol.path === path,
          (symbol) =>
            symbol.path.endsWith(`/${path}`) || symbol.path.startsWith(`${path.replace(/\/$/, "")}/`),
        ]);
  // Code writes a module's name before a symbol's, as in `utils.encoding.force_str` and `http.Get`.
  const isIn = (module: string, { qualifiedName }: SymbolRow) =>
    `.${module.replaceAll("/", ".")}.${qualifiedName}`.endsWith(`.${name}`);
  const isInFile = (symbol: SymbolRow) => isIn(symbol.path.replace(/\.\w+$/, ""), symbol);
  const matches = firstNonEmpty(placed, [
    // Within a file, a full name picks out one symbol from its nested namesakes.
    (symbol) => path !== undefined && symbol.qualifiedName === name,
    (symbol) => `.${symbol.qualifiedName}`.endsWith(`.${name}`),
    // Where a package is a folder, `model.Feed` means the one in `model/` rather than one in any `model.go`.
    (symbol) =>
      isIn(folderOf(symbol.path), symbol) || (!conventionsOf(symbol).importsFolders && isInFile(symbol)),
    isInFile,
    // A column is also found by the name that its table has today.
    (symbol) => declarationOf(model, symbol)?.fate?.to === name,
  ]).map((symbol) => inOwnFamily(model, symbol));
  if (matches.length === 0) matches.push(...membersByAlias(model, placed, name));
  if (matches.length > 0) return { matches: byLikelihood(model, matches), suggestions: [] };

  return {
    matches,
    // This reads every name, and a search for a string seldom needs it.
    get suggestions() {
      const elsewhere = byLikelihood(model, namesakes).map((each) => `${each.path}#${each.qualifiedName}`);
      return elsewhere.length > 0 ? elsewhere.slice(0, 5) : closestNames(model, ownName);
    },
  };
}

/** The innermost symbol at `path:line`, which is how one overload is named. */
function symbolsAround(model: Model, path: string, line: number): SymbolRow[] {
  const file = model.files.at(path);
  const symbol = file && symbolAround(model.symbols.where({ file: file.id }), line);
  return symbol ? [inOwnFamily(model, symbol)] : [];
}

/** A computed name, such as `[Symbol.iterator]`, has a dot of its own. `operator[]` is an ordinary name. */
export function lastPartOf(qualifiedName: string): string {
  const bracket = qualifiedName.endsWith("]") ? `.${qualifiedName}`.lastIndexOf(".[") : -1;
  return qualifiedName.slice(bracket >= 0 ? bracket : qualifiedName.lastIndexOf(".") + 1);
}

function firstNonEmpty(symbols: SymbolRow[], tests: ((symbol: SymbolRow) => boolean)[]): SymbolRow[] {
  for (const test of tests) {
    const found = symbols.filter(test);
    if (found.length > 0) return found;
  }
  return [];
}

function byLikelihood(model: Model, symbols: SymbolRow[]): SymbolRow[] {
  if (symbols.length <= 1) return symbols;
  // A field is often named after its type, and a migration repeats what a model says.
  const hasType = symbols.some(isType);
  const penalty = (symbol: SymbolRow) =>
    2 * symbol.isTest +
    symbol.isLocal +
    Number(declarationOf(model, symbol)?.fate !== undefined) +
    (hasType && symbol.kind === "property" ? 0.5 : 0) +
    (declarationOf(model, symbol) ? 0.25 : 0);
  return symbols
    .map((symbol) => ({ symbol, uses: useCount(model, symbol.id) }))
    .sort((a, b) => penalty(a.symbol) - penalty(b.symbol) || b.uses - a.uses)
    .map(({ symbol }) => symbol);
}
