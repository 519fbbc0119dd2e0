import { statSync } from "node:fs";
import type { Embedder } from "@amk/core";
import { openSessionMemory, type SessionMemory } from "@amk/session-memory";
import { failOnWarning, remembering } from "../support/embedder.js";
import { percentile } from "../support/percentile.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { timeEach } from "../support/time-each.js";
import type { Entry } from "./datasets.js";

const TARGET_MS = 100;
const WARM_UP_QUERIES = 20;

/** Times recall by words and meaning beside recall by words alone. Every query goes through the real model. */
export async function measureMeaningSpeed(
  root: string,
  entries: Entry[],
  queries: string[],
  embedder: Embedder,
): Promise<{ table: string; met: boolean }> {
  const filler = await openSessionMemory({ root, embedder: await remembering(embedder) });
  await filler.recordMany(entries);
  await (await filler.vectors()).fill();
  const { path } = await filler.stats();
  await filler.close();

  const words = await openSessionMemory({ root });
  const fusing = await openSessionMemory({ root, embedder, onWarning: failOnWarning });
  const recalls = (memory: SessionMemory, asked: string[]) =>
    timeEach(asked, (query) => memory.recall(query, { limit: 10 }));
  const warmUp = queries.slice(0, WARM_UP_QUERIES);
  const [[firstByWords = NaN], [firstFused = NaN]] = [
    await recalls(words, warmUp),
    await recalls(fusing, warmUp),
  ];
  const [byWords, fused] = [await recalls(words, queries), await recalls(fusing, queries)];
  await words.close();
  await fusing.close();

  const met = percentile(fused, 0.95) <= TARGET_MS;
  const row = (name: string, ...figures: number[]) => [name, ...figures.map((figure) => figure.toFixed(1))];
  const megabytes = (file: string) => statSync(file).size / 1e6;
  const rows = [
    row("warm recall p50, ms", percentile(byWords, 0.5), percentile(fused, 0.5)),
    [
      ...row("warm recall p95, ms", percentile(byWords, 0.95), percentile(fused, 0.95)),
      `≤ ${TARGET_MS}`,
      formatVerdict(met),
    ],
    row("first recall after opening, ms", firstByWords, firstFused),
    row("on disk, MB", megabytes(path), megabytes(path) + megabytes(`${path}-vectors`)),
  ];
  return {
    table: formatTable(
      [`${formatCount(entries.length)} entries`, "Words", "With meaning", "Target", ""],
      rows,
    ),
    met,
  };
}
