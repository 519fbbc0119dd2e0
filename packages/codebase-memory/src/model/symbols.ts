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
export function isAssignedField(symbol: SymbolRow): boolean {
  return symbol.kind === "property" && (conventionsOf(symbol).assignedField?.test(symbol.signature) ?? false);
}

/** The innermost of a file's symbols that has a line. */
export function symbolAround(symbols: readonly SymbolRow[], line: number): SymbolRow | undefined {
  const last = symbols.findLast(
    (each) => each.startLine <= line && line <= each.endLine && !isAssignedField(each),
  );
  if (last?.kind !== "method") return last;
  // A generated accessor has the lines of its field.
  const isItsField = ({ kind, name, line: at, endLine }: SymbolRow) =>
    kind === "property" &&
    at === last.line &&
    endLine === last.endLine &&
    last.name.toLowerCase().endsWith(name.toLowerCase());
  return symbols.find((each) => isItsField(each) && !isAssignedField(each)) ?? last;
}

export const symbolsIn = memoize((model, file: number): readonly SymbolRow[] =>
  model.symbols.where({ file }),
);
