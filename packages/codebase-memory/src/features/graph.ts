import type { Database } from "@amk/core/sqlite";
import { callsIn } from "./callees.js";
import { selectSymbols, toCodeSymbol, type CodeSymbol } from "../model/symbols.js";
import type { Use } from "../model/uses.js";

export interface Graph {
  symbols: (CodeSymbol & { fingerprint: string })[];
  /** Only the calls that `callers` gives as certain. */
  calls: Use[];
}

export function graph(database: Database): Graph {
  return {
    symbols: selectSymbols(database, "TRUE").map((row) => ({
      ...toCodeSymbol(row),
      fingerprint: row.fingerprint,
    })),
    calls: callsIn(database, [0, Number.MAX_SAFE_INTEGER, 0, Number.MAX_SAFE_INTEGER]),
  };
}
