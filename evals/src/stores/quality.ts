import { randomUUID } from "node:crypto";
import { isDeepStrictEqual, parseArgs } from "node:util";
import type { SessionMemoryOptions } from "@amk/session-memory";
import { loadDatasets, type Dataset } from "../recall/datasets.js";
import { measureQuality } from "../recall/quality.js";
import { amkWith, type Ranker } from "../recall/rankers.js";
import { MEASURES } from "../recall/targets.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { optionsFor, withStore } from "./stores.js";

const HELP = `Usage: npm run eval -- store-quality [--data FOLDER] [SET...]

Asks every query of the recall sets on SQLite and on a new PostgreSQL server, and compares the ten results in order.

  --data FOLDER  Also on the public sets, as for the recall eval
  SET            Only the set of this name, such as sde-bench`;

async function measure(dataset: Dataset, place: () => SessionMemoryOptions) {
  const ranker = amkWith(undefined, place);
  const answers: number[][] = [];
  const recording: Ranker = {
    name: ranker.name,
    async index(entries) {
      const searcher = await ranker.index(entries);
      const search = async (query: string, limit: number) => {
        const answer = await searcher.search(query, limit);
        answers.push(answer);
        return answer;
      };
      return { ...searcher, search };
    },
  };
  return { quality: await measureQuality(recording, dataset), answers };
}

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { data: { type: "string" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const rows: string[][] = [];
  let differing = 0;
  await withStore("postgres", async ({ address }) => {
    for (const dataset of loadDatasets(values.data)) {
      if (positionals.length > 0 && !positionals.includes(dataset.name)) continue;
      const file = await measure(dataset, () => ({ path: ":memory:" }));
      const server = await measure(dataset, () => optionsFor(address, randomUUID()));
      const same = file.answers.filter((answer, at) => isDeepStrictEqual(answer, server.answers[at])).length;
      differing += file.answers.length - same;
      const figures = MEASURES.map(
        (name) => `${file.quality[name].toFixed(3)} / ${server.quality[name].toFixed(3)}`,
      );
      rows.push([dataset.name, ...figures, `${formatCount(same)} of ${formatCount(file.answers.length)}`]);
    }
  });
  console.log(formatTable(["Set (SQLite / PostgreSQL)", ...MEASURES, "Same ten, in order"], rows));
  const met = rows.length > 0 && differing === 0;
  console.log(`\nThe same on both stores: ${formatVerdict(met)}`);
  return met;
}
