import { parseArgs } from "node:util";
import { clip, oneLine } from "@amk/core/output";
import { chosenEmbedder, EMBEDDER_HELP, EMBEDDER_OPTIONS, remembering } from "../support/embedder.js";
import { formatTable, formatVerdict } from "../support/table.js";
import { loadDataset, loadDatasets, type Dataset } from "./datasets.js";
import { meaningSection } from "./meaning.js";
import { measureInjection, measureQuality } from "./quality.js";
import { amk, miniSearch, plainBm25 } from "./rankers.js";
import { injectionTrials, MEASURES, RECALL_TARGETS } from "./targets.js";

const HELP = `Usage: npm run eval -- recall [--data FOLDER] [--misses N] [--semantic | --embedder FILE] [FILE...]

Measures session memory on the project's own set, beside plain BM25 and MiniSearch.

  --data FOLDER  Also on the public sets: locomo-first5.json, sde-bench.json, agent-memory-kit.json, cosqa-dev.json
  --misses N     Print this many of each set's missed queries (default: 5)
${EMBEDDER_HELP}
  FILE           Also on this set, in the same format`;

interface Section {
  rows: string[][];
  misses: [title: string, queries: string[]][];
  met: boolean;
}

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      data: { type: "string" },
      misses: { type: "string", default: "5" },
      ...EMBEDDER_OPTIONS,
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const embedder = await chosenEmbedder(values);
  const datasets = [...loadDatasets(values.data), ...positionals.map(loadDataset)];
  const [recall, injection] = [await recallSection(datasets), await injectionSection(datasets)];
  console.log(formatTable(["Set", "Ranker", ...MEASURES, "Target", ""], recall.rows));
  console.log(`\n${formatTable(["Store", "Prompts", "Offered", "Target", ""], injection.rows)}`);
  const meaning = embedder && (await meaningSection(datasets, await remembering(embedder)));
  if (meaning) console.log(`\n${meaning.table}`);

  for (const [title, queries] of [...recall.misses, ...injection.misses]) {
    const shown = queries.slice(0, Number(values.misses)).map((query) => `\n  ${clip(oneLine(query), 110)}`);
    if (shown.length > 0) console.log(`\n${title}: ${queries.length}${shown.join("")}`);
  }
  return recall.met && injection.met && (meaning?.met ?? true);
}

async function recallSection(datasets: readonly Dataset[]): Promise<Section> {
  const section: Section = { rows: [], misses: [], met: true };
  for (const dataset of datasets) {
    for (const ranker of [amk, plainBm25, miniSearch]) {
      const quality = await measureQuality(ranker, dataset);
      const targets = (ranker === amk && RECALL_TARGETS[dataset.name]) || {};
      const wanted = MEASURES.flatMap((measure) =>
        targets[measure] ? `${measure} ≥ ${targets[measure]}` : [],
      );
      const met = MEASURES.every((measure) => quality[measure] >= (targets[measure] ?? 0));

      const figures = MEASURES.map((measure) => quality[measure].toFixed(3));
      const verdict = wanted.length > 0 ? [wanted.join(", "), formatVerdict(met)] : [];
      section.rows.push([dataset.name, ranker.name, ...figures, ...verdict]);
      section.met &&= met;
      if (ranker === amk)
        section.misses.push([`${dataset.name}, nothing relevant in the top 10`, quality.misses]);
    }
  }
  return section;
}

async function injectionSection(datasets: readonly Dataset[]): Promise<Section> {
  const section: Section = { rows: [], misses: [], met: true };
  const percent = (share: number) => `${Number((100 * share).toFixed(1))}%`;

  for (const { store, asked, entries, prompts, atLeast, atMost = 1 } of injectionTrials(datasets)) {
    const { rate, misses } = await measureInjection(entries, prompts);
    const met = rate >= (atLeast ?? 0) && rate <= atMost;
    const [what, target] = atLeast
      ? ["the right chat", `≥ ${percent(atLeast)}`]
      : ["anything", `≤ ${percent(atMost)}`];
    section.rows.push([
      store,
      `${prompts.length} ${asked}`,
      `${what} for ${percent(rate)}`,
      target,
      formatVerdict(met),
    ]);
    section.misses.push([`${store}, wrong about ${asked}`, misses]);
    section.met &&= met;
  }
  return section;
}
