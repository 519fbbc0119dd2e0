import { page, type Page, type PageRequest } from "@amk/core/output";
import { groupBy } from "../../model/lists.js";
import { toCodeSymbol, type CodeSymbol } from "../../model/symbols.js";
import type { Ranking } from "./rank.js";

export interface RankedFile {
  path: string;
  score: number;
  /** What the score is made of. Signals may come and go between releases. */
  signals: Record<string, number>;
  /** Those of the best 300 symbols that are in this file, best first. */
  symbols: (CodeSymbol & { score: number; signals: Record<string, number> })[];
}

export function explain({ files, symbols }: Ranking, request: PageRequest): Page<RankedFile> {
  const read = symbols.flatMap(({ row, score, signals }) =>
    row ? { ...toCodeSymbol(row), score, signals } : [],
  );
  const byPath = groupBy(read, ({ path }) => path);
  const { items, total } = page(files, request);
  return {
    items: items.map(({ match: { file }, score, signals }) => ({
      path: file.path,
      score,
      signals,
      symbols: byPath.get(file.path) ?? [],
    })),
    total,
  };
}
