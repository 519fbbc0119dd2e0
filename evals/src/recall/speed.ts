import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { openSessionMemory, type Filters } from "@amk/session-memory";
import { withScratchFolder } from "../support/cache.js";
import { chosenEmbedder, EMBEDDER_OPTIONS } from "../support/embedder.js";
import { execute } from "../support/execute.js";
import { percentile } from "../support/percentile.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { timeEach } from "../support/time-each.js";
import type { Entry } from "./datasets.js";
import { measureMeaningSpeed } from "./meaning-speed.js";
import { miniSearch } from "./rankers.js";
import { loadWorkload } from "./workload.js";

const HELP = `Usage: npm run eval -- recall-speed [--data FOLDER] [--semantic | --embedder FILE]

Times recall in one process at 10,000 and 100,000 entries, beside MiniSearch, and a whole process at 50,000.

  --data FOLDER  Fill the store from the public conversation sets too, and ask their queries
  --semantic     Instead, time recall by meaning at 100,000 entries, with the model that "amk semantic enable" installed
  --embedder FILE  The same, using the Embedder that this module exports by default`;

const SIZES = [10_000, 100_000];
const TARGET_MS = 30;
const QUERIES = 300;
/** Recording one at a time is timed on the last of the entries. */
const SINGLE_WRITES = 1_000;
const COLD_SIZE = 50_000;
const COLD_RUNS = 15;

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: { data: { type: "string" }, ...EMBEDDER_OPTIONS, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const workload = loadWorkload(values.data);
  const queries = workload.queries(QUERIES);

  const embedder = await chosenEmbedder(values);
  if (embedder) {
    const entries = workload.entries(Math.max(...SIZES));
    const { table, met } = await withScratchFolder((root) =>
      measureMeaningSpeed(root, entries, queries, embedder),
    );
    console.log(table);
    return met;
  }

  const columns: Record<string, number>[] = [];
  for (const size of SIZES)
    columns.push(await withScratchFolder((root) => measure(root, workload.entries(size), queries)));
  const [small = {}, large = {}] = columns;
  const rows = Object.entries(large).map(([name, value]) => {
    const before = small[name] ?? NaN;
    return [name, before.toFixed(1), value.toFixed(1), `${(value / before).toFixed(1)}×`];
  });
  console.log(formatTable(["Measure", ...SIZES.map(formatCount), "Growth"], rows));

  const met = (large["recall p95, ms"] ?? Infinity) <= TARGET_MS;
  console.log(`\nRecall p95 ≤ ${TARGET_MS} ms at 100,000 entries: ${formatVerdict(met)}\n`);
  console.log(await withScratchFolder((root) => measureCold(root, workload.entries(COLD_SIZE), queries)));
  return met;
}

async function measure(root: string, entries: Entry[], queries: string[]): Promise<Record<string, number>> {
  const memory = await openSessionMemory({ root });
  const [batch = 0] = await timeEach([entries.slice(0, -SINGLE_WRITES)], (turns) => memory.recordMany(turns));
  const writes = await timeEach(entries.slice(-SINGLE_WRITES), (turn) => memory.record(turn));
  const recalls = (filters: Filters) =>
    timeEach(queries, (query) => memory.recall(query, { ...filters, limit: 10 }));
  const [plain, filtered] = [await recalls({}), await recalls({ kind: "prompt", since: "7d" })];
  const onBranch = await recalls({ branch: "main" });
  const exchanges = await timeEach(queries, async (query) => {
    await memory.record({ session: "live", text: query });
    await memory.recall(query, { limit: 10 });
  });
  const { path } = await memory.stats();
  await memory.close();

  const peer = await miniSearch.index(entries);
  // It takes up to two seconds a query at the larger size.
  const peerTimes = await timeEach(queries.slice(0, 24), (query) => peer.search(query, 10));
  return {
    "recall p50, ms": percentile(plain, 0.5),
    "recall p95, ms": percentile(plain, 0.95),
    "recall p95 by kind and date, ms": percentile(filtered, 0.95),
    "recall p95 by branch, ms": percentile(onBranch, 0.95),
    "record then recall p95, ms": percentile(exchanges, 0.95),
    "MiniSearch p50, ms": percentile(peerTimes, 0.5),
    "MiniSearch p95, ms": percentile(peerTimes, 0.95),
    "record mean, ms": writes.reduce((sum, time) => sum + time, 0) / writes.length,
    "recordMany, s": batch / 1000,
    "store, MB": statSync(path).size / 1e6,
  };
}

const KIT = fileURLToPath(new URL("../../../dist/amk.js", import.meta.url));

async function measureCold(root: string, entries: Entry[], queries: string[]): Promise<string> {
  const memory = await openSessionMemory({ root });
  await memory.recordMany(entries);
  await memory.close();

  const hook = join(root, "hook.mjs");
  writeFileSync(
    hook,
    `import { openSessionMemory } from ${JSON.stringify(import.meta.resolve("@amk/session-memory"))};
     const memory = await openSessionMemory({ root: process.cwd() });
     await memory.handle({ type: "prompt", session: String(process.pid), text: process.argv[2] });
     await memory.close();`,
  );
  const commands: [name: string, args: (query: string) => string[]][] = [
    ["node -e 0", () => ["-e", "0"]],
    ["amk recall, from the bundled kit", (query) => [KIT, "recall", "--", query]],
    ["prompt hook, from the unbundled package", (query) => [hook, query]],
  ];

  // Extra certificates slow every start of Node, and would flatter the ratio.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };
  const start = (args: string[]) => execute({ program: process.execPath, args, cwd: root, env });
  // In turns, so that a busy moment slows them all.
  const rounds: number[][] = [];
  for (const query of queries.slice(0, COLD_RUNS)) {
    rounds.push(await timeEach(commands, ([, argsFor]) => start(argsFor(query))));
  }
  const medians = commands.map((_, index) =>
    percentile(
      rounds.map((round) => round[index] ?? NaN),
      0.5,
    ),
  );
  const rows = commands.map(([name], index) => {
    const median = medians[index] ?? NaN;
    return [name, median.toFixed(0), `${(median / (medians[0] ?? NaN)).toFixed(1)}×`];
  });
  return formatTable(
    [`Whole process, ${formatCount(COLD_SIZE)} entries`, "Median, ms", "Against Node alone"],
    rows,
  );
}
