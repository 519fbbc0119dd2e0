import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { AmkError } from "@amk/core";
import { openSemanticSearch } from "@amk/semantic-search";
import { openSessionMemory } from "@amk/session-memory";
import * as v from "valibot";
import { measure } from "../speed/process.js";
import { formatBytes } from "../speed/report.js";
import { withScratchFolder } from "../support/cache.js";
import { execute, type Command } from "../support/execute.js";
import { percentile } from "../support/percentile.js";
import { folderBytes } from "../support/sizes.js";
import { formatCount, formatTable } from "../support/table.js";
import { toolEnvironment } from "../tools/environment.js";
import { loadWorkload, type Workload } from "./workload.js";

const HELP = `Usage: npm run eval -- semantic-costs [--data FOLDER]

What search by meaning costs in start-up, embedding time, memory and disk. It copies the model that
"amk semantic enable" installed, and has no target.

  --data FOLDER  Embed turns of the public conversation sets too`;

const ENTRIES = 1_000;
const RUNS = 7;

// The kit does not hold the add-on.
const CLI = fileURLToPath(new URL("../../../packages/cli/dist/amk.js", import.meta.url));
const ADD_ON = fileURLToPath(new URL("../../../packages/semantic-search", import.meta.url));

const IndexedSchema = v.object({ items: v.array(v.object({ embedded: v.number() })) });

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({ args, options: { data: { type: "string" }, help: { type: "boolean" } } });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const { folder: model, modelState } = await (await openSemanticSearch()).status();
  if (modelState !== "ready") {
    throw new AmkError("model_missing", "This eval needs the model.", {
      hint: 'Run "node packages/cli/dist/amk.js semantic enable".',
    });
  }

  const rows = await withScratchFolder((folder) => measureCommands(folder, model, loadWorkload(values.data)));
  const addOn =
    folderBytes(join(ADD_ON, "dist")) + folderBytes(join(ADD_ON, "node_modules/@huggingface/tokenizers"));
  rows.push(
    ["The add-on and its tokenizer", formatBytes(addOn)],
    ["The model", formatBytes(folderBytes(model))],
  );
  console.log(formatTable(["Cost", "Figure"], rows));
  return true;
}

async function measureCommands(folder: string, model: string, workload: Workload): Promise<string[][]> {
  const root = join(folder, "project");
  mkdirSync(root);
  const entries = workload.entries(ENTRIES);
  const memory = await openSessionMemory({ root });
  await memory.recordMany(entries);
  await memory.close();

  // Two users of one project, only one of whom has switched it on.
  const amkOf =
    (user: string) =>
    (...args: string[]): Command => ({
      program: process.execPath,
      args: [CLI, ...args],
      cwd: root,
      env: toolEnvironment(join(folder, user)),
    });
  const [on, off] = [amkOf("on"), amkOf("off")];
  execute(on("semantic", "enable", "--from", model));

  const indexing = await measure(on("semantic", "index", "--json"), { watchMemory: true });
  const { items } = v.parse(IndexedSchema, JSON.parse(indexing.output));
  const embedded = items.reduce((sum, each) => sum + each.embedded, 0);
  const meanLength = entries.reduce((sum, { text }) => sum + text.length, 0) / entries.length;

  const [byWords, byMeaning]: [number[], number[]] = [[], []];
  for (const query of workload.queries(RUNS)) {
    byWords.push((await measure(off("recall", "--", query))).seconds);
    byMeaning.push((await measure(on("recall", "--", query))).seconds);
  }

  return [
    ["A whole `amk recall`, while off", `${percentile(byWords, 0.5).toFixed(2)} s`],
    ["The same, while on", `${percentile(byMeaning, 0.5).toFixed(2)} s`],
    [
      `\`amk semantic index\` of ${formatCount(embedded)} turns, of ${formatCount(meanLength)} characters on average`,
      `${formatCount(embedded / indexing.seconds)} a second`,
    ],
    ["Its peak memory", formatBytes(indexing.peakBytes)],
  ];
}
