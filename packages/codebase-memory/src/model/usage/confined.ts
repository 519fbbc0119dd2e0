// A handler inside a component has a common name such as `submit`, and other files usually cannot reach it.
import type { Model, SymbolRow } from "../model.js";
import { textFile } from "../text/text-file.js";
import type { CertainUse } from "./tiers.js";

/**
 * Whether a nested function is only called, or given as an attribute's value. One that is returned, stored or decorated
 * may be known elsewhere by its name.
 */
export function isConfined(model: Model, symbol: SymbolRow, uses: readonly CertainUse[]): boolean {
  const { isLocal, kind, line, startLine } = symbol;
  if (!isLocal || kind !== "function" || startLine < line || uses.length === 0) return false;
  const file = textFile(model, symbol.path);
  return uses.every(
    (use) =>
      use.path === symbol.path &&
      (use.role === "call" || /\w=\{$/.test(file.lineText(use.line).slice(0, use.column - 1))),
  );
}
