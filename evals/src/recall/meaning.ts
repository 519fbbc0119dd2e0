import type { Embedder } from "@amk/core";
import { formatTable, formatVerdict } from "../support/table.js";
import type { Dataset } from "./datasets.js";
import { measureQuality } from "./quality.js";
import { amk, amkWith, type Ranker } from "./rankers.js";
import { MEANING_TARGETS, MEASURES, PARAPHRASE } from "./targets.js";

/** Recall by words and meaning, beside recall by words alone. */
export async function meaningSection(
  datasets: readonly Dataset[],
  embedder: Embedder,
): Promise<{ table: string; met: boolean }> {
  const fusing = amkWith(embedder);
  const rows: string[][] = [];
  let met = true;
  const add = (cells: string[], isMet: boolean) => {
    rows.push([...cells, formatVerdict(isMet)]);
    met &&= isMet;
  };

  for (const dataset of datasets) {
    const [words, fused] = [await measureQuality(amk, dataset), await measureQuality(fusing, dataset)];
    for (const measure of MEASURES) {
      const least = MEANING_TARGETS[dataset.name]?.[measure];
      const figures = [words[measure].toFixed(3), fused[measure].toFixed(3)];
      const isMet = fused[measure] >= Math.max(least ?? 0, words[measure]);
      add([dataset.name, measure, ...figures, least ? `≥ ${least}` : "no worse"], isMet);
    }
    if (dataset.name === PARAPHRASE.set) {
      const ranks = [await rankOfParaphrase(amk, dataset), await rankOfParaphrase(fusing, dataset)];
      const shown = ranks.map((rank) => (rank === Infinity ? "not found" : String(rank)));
      const isMet = (ranks[1] ?? Infinity) <= PARAPHRASE.rank;
      add([dataset.name, `Rank for "${PARAPHRASE.query}"`, ...shown, `≤ ${PARAPHRASE.rank}`], isMet);
    }
  }
  return { table: formatTable(["Set", "Measure", "Words", "With meaning", "Target", ""], rows), met };
}

async function rankOfParaphrase(ranker: Ranker, { scopes }: Dataset): Promise<number> {
  for (const { entries, queries } of scopes) {
    const query = queries.find(({ text }) => text === PARAPHRASE.query);
    if (!query) continue;
    const searcher = await ranker.index(entries);
    const found = await searcher.search(query.text, entries.length);
    await searcher.close?.();
    return found.findIndex((index) => query.relevant.includes(index)) + 1 || Infinity;
  }
  return Infinity;
}
