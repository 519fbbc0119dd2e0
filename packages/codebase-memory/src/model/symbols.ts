import type { SymbolKind } from "../facts/symbol-kinds.js";
import { conventionsOf } from "../languages/catalog.js";
import { memoize } from "./memoize.js";
import type { SymbolRow } from "./model.js";

export interface CodeSymbol {
  name: string;
  /** With the names of the symbols around it, such as `Class.method`. */
  qualifiedName: string;
  kind: SymbolKind;
  path: string;
  /** In a notebook: the cell, from 1, within which the lines are counted. */
  cell?: number;
  line: number;
  endLine: number;
  /** One line, with secrets removed. */
  signature: string;
  exported: boolean;
}

/** `Class` for `Class.method`; empty at the top of a file. */
export function ownerNameOf({ name, qualifiedName }: Pick<CodeSymbol, "name" | "qualifiedName">): string {
  return qualifiedName.slice(0, -name.length - 1);
}

export function toCodeSymbol({
  name,
  qualifiedName,
  kind,
  path,
  line,
  endLine,
  signature,
  isExported,
}: SymbolRow): CodeSymbol {
  return { name, qualifiedName, kind, path, line, endLine, signature, exported: isExported === 1 };
}

/** Whether a field is declared only by being assigned, so that its line belongs to the code around it. */
export function isAssignedField(symbol: Spanned): boolean {
  return symbol.kind === "property" && (conventionsOf(symbol).assignedField?.test(symbol.signature) ?? false);
}

/** The innermost of a file's symbols that has a line. */
export function symbolAround(symbols: readonly SymbolRow[], line: number): SymbolRow | undefined {
  const last = symbols.findLast(
    (each) => each.startLine <= line && line <= each.endLine && !isAssignedField(each),
  );
  if (last?.kind !== "method") return last;
  return symbols.find((each) => isAccessorOf(last, each) && !isAssignedField(each)) ?? last;
}

type Spanned = Pick<CodeSymbol, "name" | "kind" | "line" | "endLine" | "signature" | "path"> & {
  family?: SymbolRow["family"];
};

/** A generated accessor has the lines of its field. */
function isAccessorOf(method: Spanned, field: Spanned): boolean {
  return (
    field.kind === "property" &&
    field.line === method.line &&
    field.endLine === method.endLine &&
    method.name.toLowerCase().endsWith(field.name.replace(/^is(?=\p{Lu})/u, "").toLowerCase())
  );
}

/** Whether a symbol is a generated accessor, for which its field stands in a list. `others` are of the same file. */
export function isGeneratedAccessor(symbol: Spanned, others: readonly Spanned[]): boolean {
  return (
    symbol.kind === "method" && others.some((each) => isAccessorOf(symbol, each) && !isAssignedField(each))
  );
}

export const symbolsIn = memoize((model, file: number): readonly SymbolRow[] =>
  model.symbols.where({ file }),
);
