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
  // Going file by file gives the order of the paths, and holds few rows at a time.
  const files = model.files.all();
  return {
    symbols: files.flatMap(({ id }) =>
      model.symbols
        .where({ file: id })
        .map((row) => Object.assign(toCodeSymbol(row), { fingerprint: row.fingerprint })),
    ),
    calls: files.flatMap(({ id }) => asUses(model, model.occurrences.tracedIn(id, CALL_ROLES))),
  };
}
