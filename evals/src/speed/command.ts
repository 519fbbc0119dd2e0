import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { AmkError } from "@amk/core";
import { corpusNamed } from "../corpora/catalog.js";
import { withScratchFolder } from "../support/cache.js";
import { formatCount, formatVerdict } from "../support/table.js";
import { setUpAmk } from "../tools/amk.js";
import { setUpCodegraph } from "../tools/codegraph.js";
import { parseBare } from "./bare-parse.js";
import { backOnBranch, inNewWorktree } from "./checkouts.js";
import { describeHardware, formatBytes, formatRows, formatSeconds, memoryRow, ratioRow } from "./report.js";
import { afterEdit, afterEditInWarmEngine, coldCallers, coldIndex, coldUses } from "./trials.js";
import { workloadNamed, WORKLOADS, type Workload } from "./workloads.js";

const NAMES = WORKLOADS.map(({ corpus }) => corpus).join(", ");

const HELP = `Usage: npm run eval -- speed [CORPUS...] [options]

Times amk beside codegraph. The corpora are ${NAMES}, and the default is all of them.

  --runs N          How many cold indexes each tool builds (default: 3, or 1 for gostd)
  --baseline FILE   Another build's dist/amk.js, whose "callers" is timed beside "uses" (default: this build)`;

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { runs: { type: "string" }, baseline: { type: "string" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const workloads = positionals.length > 0 ? positionals.map(workloadNamed) : WORKLOADS;
  const runs = values.runs === undefined ? undefined : parseRuns(values.runs);
  assertMemoryIsVisible();

  console.log(describeHardware());
  let allMet = true;
  for (const workload of workloads) {
    const met = await withScratchFolder((folder) =>
      compare(workload, runs ?? workload.indexRuns, folder, values.baseline),
    );
    allMet &&= met;
  }
  return allMet;
}

async function compare(
  workload: Workload,
  indexRuns: number,
  folder: string,
  baselineKit?: string,
): Promise<boolean> {
  const corpus = corpusNamed(workload.corpus);
  const tools = { amk: await setUpAmk(corpus, folder), codegraph: await setUpCodegraph(corpus, folder) };
  console.log(`\n## ${corpus.name}\n`);

  const bare = await parseBare(tools.amk.root);
  const index = await coldIndex(tools, indexRuns);
  const coverage = `amk indexed ${tools.amk.coverage()}; codegraph indexed ${tools.codegraph.coverage()}.`;
  const callers = await coldCallers(tools, workload);
  const baseline = baselineKit
    ? await setUpAmk(corpus, join(folder, "baseline"), resolve(baselineKit))
    : tools.amk;
  const uses = await coldUses(tools.amk, baseline, workload);
  const isUsesMet = Math.max(uses.symbol, uses.text) <= (workload.maxUsesRatio ?? Infinity) * uses.callers;
  const usesVerdict = workload.maxUsesRatio
    ? ` Target ≤ ${workload.maxUsesRatio}: ${formatVerdict(isUsesMet)}.`
    : "";
  const worktree = await inNewWorktree(tools.amk, workload);
  const branch = await backOnBranch(tools.amk, workload, indexRuns);
  const edit = await afterEdit(tools, workload);
  const warmEdit = await afterEditInWarmEngine(tools, workload);
  const { maxWarmEdit } = workload;
  const isWarmEditMet = warmEdit <= (maxWarmEdit ?? Infinity) * callers.node;
  const warmVerdict =
    maxWarmEdit === undefined ? "" : ` Target ≤ ${maxWarmEdit}: ${formatVerdict(isWarmEditMet)}.`;

  const besideIndex = (amk: number) => ({ amk, codegraph: index.seconds.codegraph });
  const rows = [
    ratioRow("Cold index", index.seconds, formatSeconds, workload.maxIndexRatio),
    memoryRow(index.peakBytes, workload.maxMegabytes),
    ratioRow("Index size", index.indexBytes, formatBytes, workload.maxSizeRatio),
    ratioRow(`Cold \`callers ${workload.symbol}\``, callers, formatSeconds, 0.45),
    ratioRow("After an edit: `callers` / `sync`", edit, formatSeconds, 0.2),
    ratioRow("New worktree: `callers` / cold index", besideIndex(worktree), formatSeconds, 0.1),
    ratioRow("Back on a branch: `callers` / cold index", besideIndex(branch), formatSeconds, 0.1),
  ];
  const times = (figure: number, floor: number) => `${(figure / floor).toFixed(2)} times that`;
  console.log(`${formatRows(rows)}

- ${coverage}
- Bare parsing of ${formatCount(bare.files)} files and ${formatCount(bare.lines)} lines on one thread took \
${formatSeconds(bare.seconds)}; amk's cold index took ${times(index.seconds.amk, bare.seconds)}.
- \`node -e 0\` took ${formatSeconds(callers.node)}; amk's \`callers\` took ${times(callers.amk, callers.node)}.
- The baseline's \`callers\` took ${formatSeconds(uses.callers)}. \`uses ${workload.symbol}\` took ${times(uses.symbol, uses.callers)}, \
and \`uses ${workload.text}\` ${times(uses.text, uses.callers)}.${usesVerdict} \`git grep -nw\` took ${formatSeconds(uses.grep)}.
- In a warm engine, an edit and then \`callers\` took ${formatSeconds(warmEdit)}, ${times(warmEdit, callers.node)}.${warmVerdict}`);
  return isWarmEditMet && isUsesMet && rows.every(({ target }) => target?.met ?? true);
}

function parseRuns(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new AmkError("bad_option", `--runs cannot be "${text}".`, {
    hint: "Give a whole number from 1.",
    kind: "usage",
  });
}

/** Without this, memory would read as zero and pass its target. */
function assertMemoryIsVisible(): void {
  if (existsSync(`/proc/self/task/${process.pid}/children`)) return;
  throw new AmkError("unsupported_system", "This eval reads the memory of process trees from /proc.", {
    hint: "Run it on Linux.",
  });
}
