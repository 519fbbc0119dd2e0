import { CALL_ROLES } from "../facts/occurrences.js";
import type { Model } from "../model/model.js";
import { toCodeSymbol, type CodeSymbol } from "../model/symbols.js";
import { asUses, type Use } from "../model/uses.js";

export interface Graph {
  symbols: (CodeSymbol & { fingerprint: string })[];
  /** Only the calls that `callers` gives as certain. */
  calls: Use[];
}

export function graph(model: Model): Graph {
  return {
    symbols: model.symbols.where({}).map((row) => ({
      ...toCodeSymbol(row),
      fingerprint: row.fingerprint,
    })),
    calls: asUses(model, model.occurrences.allTraced(CALL_ROLES)),
  };
}
