import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import { AmkError } from "@amk/core";
import { corpusNamed } from "../corpora/catalog.js";
import { describeHardware, formatBytes } from "../speed/report.js";
import { workloadNamed, WORKLOADS, type Workload } from "../speed/workloads.js";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { percentile } from "../support/percentile.js";
import { MEGABYTE } from "../support/sizes.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { setUpAmk } from "../tools/amk.js";
import { readGauges, withProbe, type Gauges } from "./gauges.js";
import { sampleSymbols } from "./sample.js";
import { connect, wrongAnswer, type Call, type Session } from "./session.js";

const READINGS = 10;
const STEPS_PER_EDIT = 20;
const SYMBOLS = 3_000;
/** The watcher's thread holds a few descriptors, and may be starting or ending at a reading. */
const MAX_GROWTH = { heap: 10 * MEGABYTE, descriptors: 8, threads: 2, watchesShare: 0.05 };
const MAX_PEAK_MEGABYTES: Record<string, number> = { django: 300, gostd: 600 };

type Project = Pick<Workload, "corpus" | "file" | "caller">;

/** It is too small to time, and shows a leak in a fraction of the time. */
const SMALL: Project = {
  corpus: "rxjs",
  file: "src/internal/util/isFunction.ts",
  caller: (name) => `\nexport function ${name}(value: unknown) {\n  return isFunction(value);\n}\n`,
};

const HELP = `Usage: npm run eval -- mcp-soak [CORPUS] [--steps N]

Sends calls and edits through one MCP server, and reports how its memory and handles grow. It needs Linux.
The corpora are ${[SMALL, ...WORKLOADS].map(({ corpus }) => corpus).join(", ")}, and the default is django.

  --steps N   How many calls and edits, in hundreds (default: 10000)`;

const call = (name: string, input: Call["arguments"]): Call => ({ name, arguments: input });

/** Lookups make up most of an agent's calls. */
function callAt(step: number, symbol: string): Call {
  const rare = [
    call("codebase_find", { words: symbol }),
    call("codebase_impact", { target: symbol }),
    call("codebase_changed", {}),
    call("brief", { task: `Mend ${symbol}` }),
    call("session_remember", { text: `Looked at ${symbol} in step ${step}.` }),
    call("session_recall", { words: symbol }),
  ];
  const usual = [
    call("codebase_def", { symbol }),
    call("codebase_callers", { symbol }),
    call("codebase_uses", { target: symbol }),
    call("codebase_show", { symbol }),
  ];
  const turn =
    step % STEPS_PER_EDIT === 1 ? rare[Math.floor(step / STEPS_PER_EDIT) % rare.length] : undefined;
  return turn ?? usual[step % usual.length] ?? call("codebase_def", { symbol });
}

/**
 * Returns a function that makes the next edit, and gives the name that it defines. Most edits rewrite one file, in place
 * or by a rename. Every fifth makes a new folder and removes the last, so that the project keeps its size.
 */
function editor(root: string, { file, caller }: Project): () => string {
  const original = readFileSync(join(root, file), "utf8");
  const folderOf = (edit: number) => join(root, `soak${edit}`);
  let edit = 0;
  return () => {
    const name = `soakCaller${++edit}`;
    const text = original + caller(name);
    if (edit % 5 === 0) {
      mkdirSync(folderOf(edit));
      writeFileSync(join(folderOf(edit), `added${extname(file)}`), text);
      rmSync(folderOf(edit - 5), { recursive: true, force: true });
    } else if (edit % 5 === 3) {
      writeFileSync(join(root, `${file}.draft`), text);
      renameSync(join(root, `${file}.draft`), join(root, file));
    } else writeFileSync(join(root, file), text);
    return name;
  };
}

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { steps: { type: "string", default: "10000" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const steps = Number(values.steps);
  if (!(steps > 0 && steps % 100 === 0)) {
    const hint = "Give a multiple of 100.";
    throw new AmkError("bad_option", `--steps cannot be "${values.steps}".`, { hint, kind: "usage" });
  }
  const [name = "django"] = positionals;
  const workload = name === SMALL.corpus ? SMALL : workloadNamed(name);
  console.log(`${describeHardware()}\n\n## ${workload.corpus}\n`);

  return withScratchFolder(async (folder) => {
    const amk = await setUpAmk(corpusNamed(workload.corpus), folder);
    execute(amk.index);
    const [symbols = []] = sampleSymbols(amk, SYMBOLS);
    const session = await connect(withProbe(amk.server, folder));
    try {
      const readings = await soak(session, { steps, symbols, edit: editor(amk.root, workload), folder });
      return report(readings, MAX_PEAK_MEGABYTES[workload.corpus]);
    } finally {
      await session.close();
    }
  });
}

interface Reading extends Gauges {
  step: number;
  medianMs: number;
}

async function soak(
  session: Session,
  { steps, symbols, edit, folder }: { steps: number; symbols: string[]; edit: () => string; folder: string },
): Promise<Reading[]> {
  const readings: Reading[] = [];
  let times: number[] = [];
  for (let step = 1; step <= steps; step++) {
    const isReading = step % (steps / READINGS) === 0;
    // Each reading follows an edit, which empties the caches that are bounded by design.
    if (step % STEPS_PER_EDIT === 0 || isReading) {
      const check = call("codebase_def", { symbol: edit() });
      const { text } = await session.call(check);
      if (!/^\S+:\d+ /.test(text)) throw wrongAnswer(check, text);
    } else {
      // A prime stride spreads the questions over the whole project.
      const symbol = symbols[(step * 7919) % symbols.length] ?? "";
      times.push((await session.call(callAt(step, symbol))).ms);
    }
    if (!isReading) continue;
    readings.push({ step, medianMs: percentile(times, 0.5), ...(await readGauges(session.pid, folder)) });
    times = [];
  }
  return readings;
}

/** Growth is counted from the second reading, by when each tool has loaded its code. */
function report(readings: readonly Reading[], maxPeak = Infinity): boolean {
  const rows = readings.map(({ step, medianMs, heap, resident, descriptors, threads, watches }) => [
    formatCount(step),
    `${medianMs.toFixed(1)} ms`,
    ...[heap, resident].map(formatBytes),
    ...[descriptors, threads, watches].map(formatCount),
  ]);
  const header = ["Steps", "Median call", "Live heap", "Resident", "Descriptors", "Threads", "Watches"];
  const [first, last] = [readings[1], readings.at(-1)];
  if (!first || !last) return false;

  const limits: [string, number, number, (figure: number) => string][] = [
    ["Growth of the live heap", last.heap - first.heap, MAX_GROWTH.heap, formatBytes],
    ["Growth of descriptors", last.descriptors - first.descriptors, MAX_GROWTH.descriptors, formatCount],
    ["Growth of threads", last.threads - first.threads, MAX_GROWTH.threads, formatCount],
    ["Growth of watches", last.watches - first.watches, first.watches * MAX_GROWTH.watchesShare, formatCount],
    ["Peak resident memory", last.peak, maxPeak * MEGABYTE, formatBytes],
  ];
  const verdicts = limits.map(([measure, figure, most, format]) => [
    measure,
    format(figure),
    ...(most === Infinity ? [] : [`≤ ${format(most)}`, formatVerdict(figure <= most)]),
  ]);
  console.log(
    `${formatTable(header, rows)}\n\n${formatTable(["Measure", "amk", "Target", "Result"], verdicts)}`,
  );
  return limits.every(([, figure, most]) => figure <= most);
}
