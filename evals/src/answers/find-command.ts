import { join } from "node:path";
import { parseArgs } from "node:util";
import { loadDataset } from "../recall/datasets.js";
import { chosenEmbedder, EMBEDDER_HELP, EMBEDDER_OPTIONS, remembering } from "../support/embedder.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { findPasswordCheck, measureFind, PASSWORD_QUERY, type FindQuality } from "./find.js";

const HELP = `Usage: npm run eval -- find [--data FOLDER] [--semantic | --embedder FILE]

Measures how often "amk find" puts the right function first.

  --data FOLDER  Also on cosqa-dev.json in this folder. docs/benchmarks.md#session-memory gives its format
${EMBEDDER_HELP}`;

const TARGET_MRR = 0.36;
const TARGET_MRR_WITH_MEANING = 0.5;

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: { data: { type: "string" }, ...EMBEDDER_OPTIONS, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const embedder = await chosenEmbedder(values);
  const { first, isRight } = await findPasswordCheck();
  const rows = [[`"${PASSWORD_QUERY}" on django`, first, "a password check first", formatVerdict(isRight)]];
  let met = isRight;

  function report(name: string, { mrr, firstShare, topTenShare }: FindQuality, target: number): void {
    const result = `MRR ${mrr.toFixed(3)}, first ${firstShare.toFixed(3)}, top ten ${topTenShare.toFixed(3)}`;
    rows.push([name, result, `MRR ≥ ${target}`, formatVerdict(mrr >= target)]);
    met &&= mrr >= target;
  }

  const scopes = values.data === undefined ? [] : loadDataset(join(values.data, "cosqa-dev.json")).scopes;
  for (const scope of scopes) {
    const words = await measureFind(scope);
    const read = `${formatCount(words.indexed)} of ${formatCount(words.functions)} functions read`;
    report(`cosqa-dev: ${words.queries} queries, ${read}`, words, TARGET_MRR);
    if (embedder) {
      const fused = await measureFind(scope, await remembering(embedder));
      report("The same, with search by meaning", fused, TARGET_MRR_WITH_MEANING);
    }
  }

  console.log(formatTable(["Measure", "Result", "Target", ""], rows));
  if (scopes.length === 0) console.log("\ncosqa-dev was not measured: name its folder with --data.");
  return met;
}
