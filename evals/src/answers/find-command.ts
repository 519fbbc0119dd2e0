import { join } from "node:path";
import { parseArgs } from "node:util";
import { loadDataset } from "../recall/datasets.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { findPasswordCheck, measureFind, PASSWORD_QUERY } from "./find.js";

const HELP = `Usage: npm run eval -- find [--data FOLDER]

Measures how often "amk find" puts the right function first.

  --data FOLDER  Also on cosqa-dev.json in this folder. docs/benchmarks/recall.md gives its format`;

const TARGET_MRR = 0.36;

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({ args, options: { data: { type: "string" }, help: { type: "boolean" } } });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const { first, isRight } = await findPasswordCheck();
  const rows = [[`"${PASSWORD_QUERY}" on django`, first, "a password check first", formatVerdict(isRight)]];
  let met = isRight;

  const scopes = values.data === undefined ? [] : loadDataset(join(values.data, "cosqa-dev.json")).scopes;
  for (const scope of scopes) {
    const { functions, indexed, queries, mrr, firstShare, topTenShare } = await measureFind(scope);
    rows.push([
      `cosqa-dev: ${queries} queries, ${formatCount(indexed)} of ${formatCount(functions)} functions read`,
      `MRR ${mrr.toFixed(3)}, first ${firstShare.toFixed(3)}, top ten ${topTenShare.toFixed(3)}`,
      `MRR ≥ ${TARGET_MRR}`,
      formatVerdict(mrr >= TARGET_MRR),
    ]);
    met &&= mrr >= TARGET_MRR;
  }

  console.log(formatTable(["Measure", "Result", "Target", ""], rows));
  if (scopes.length === 0) console.log("\ncosqa-dev was not measured: name its folder with --data.");
  return met;
}
