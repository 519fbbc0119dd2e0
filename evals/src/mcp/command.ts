import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { corpusNamed } from "../corpora/catalog.js";
import { describeHardware, formatRows, ratioRow, type Row } from "../speed/report.js";
import { workloadNamed, WORKLOADS, type Workload } from "../speed/workloads.js";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { percentile } from "../support/percentile.js";
import { formatCount } from "../support/table.js";
import { setUpAmk } from "../tools/amk.js";
import { setUpCodegraph } from "../tools/codegraph.js";
import type { Tool } from "../tools/tool.js";
import { sampleSymbols } from "./sample.js";
import { connect, wrongAnswer, type Call, type Session } from "./session.js";

const SYMBOLS = 300;
const STARTS = 11;
const WARM_UP_CALLS = 10;
const EDITS = 5;
const TARGET = { corpus: "django", p95Ms: 30, tokens: 950 };
const MAX_MEDIAN_RATIOS: Record<string, number> = { django: 0.5, gostd: 1 };

const HELP = `Usage: npm run eval -- mcp [CORPUS]

Times warm calls to amk's MCP server beside codegraph's, and counts the tokens of their tool lists.
The corpora are ${WORKLOADS.map(({ corpus }) => corpus).join(", ")}, and the default is ${TARGET.corpus}.`;

type Both<Value> = Record<"amk" | "codegraph", Value>;

const QUESTIONS = {
  def: (symbol: string): Both<Call> => ({
    amk: { name: "codebase_def", arguments: { symbol } },
    codegraph: { name: "codegraph_search", arguments: { query: symbol } },
  }),
  callers: (symbol: string): Both<Call> => ({
    amk: { name: "codebase_callers", arguments: { symbol } },
    codegraph: { name: "codegraph_callers", arguments: { symbol } },
  }),
  // codegraph has no tool that lists uses, and its callers are the nearest.
  uses: (symbol: string): Both<Call> => ({
    amk: { name: "codebase_uses", arguments: { target: symbol } },
    codegraph: { name: "codegraph_callers", arguments: { symbol } },
  }),
};

const formatMs = (ms: number) => `${ms.toFixed(2)} ms`;

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const workload = workloadNamed(positionals[0] ?? TARGET.corpus);
  console.log(`${describeHardware()}\n\n## ${workload.corpus}\n`);

  return withScratchFolder(async (folder) => {
    const corpus = corpusNamed(workload.corpus);
    const tools = { amk: await setUpAmk(corpus, folder), codegraph: await setUpCodegraph(corpus, folder) };
    for (const tool of Object.values(tools)) execute(tool.index);

    const starts = await timeStarts(tools);
    const opened: Session[] = [];
    const open = async ({ server }: Tool) => {
      const session = await connect(server);
      opened.push(session);
      return session;
    };
    try {
      return await compare(
        { amk: await open(tools.amk), codegraph: await open(tools.codegraph) },
        tools.amk,
        workload,
        starts,
      );
    } finally {
      await Promise.all(opened.map((session) => session.close()));
    }
  });
}

async function compare(
  sessions: Both<Session>,
  amk: Tool,
  workload: Workload,
  starts: Both<number[]>,
): Promise<boolean> {
  const questions = Object.entries(QUESTIONS);
  const samples = sampleSymbols(amk, SYMBOLS, questions.length);
  const symbols = samples.flat();
  const asked = new Set<string>();
  const rows: Row[] = [];
  for (const [position, [question, callsFor]] of questions.entries()) {
    const sample = samples[position] ?? [];
    const warmUp = sample.slice(0, WARM_UP_CALLS);
    await timeCalls(sessions, warmUp.map(callsFor));
    for (const symbol of warmUp) asked.add(symbol);
    const times = await timeCalls(sessions, sample.map(callsFor));
    // Both servers keep some of what they have read, so a name that comes up again is cheaper.
    const isNew = sample.map((symbol) => !asked.has(symbol) && asked.add(symbol).has(symbol));
    const at = (share: number, { onlyNew = false } = {}) => {
      const of = (all: number[]) =>
        percentile(
          all.filter((_, call) => !onlyNew || isNew[call]),
          share,
        );
      return { amk: of(times.amk), codegraph: of(times.codegraph) };
    };
    const target = { text: `≤ ${TARGET.p95Ms} ms`, met: at(0.95).amk <= TARGET.p95Ms };
    rows.push(
      ratioRow(`Warm \`${question}\`, median`, at(0.5), formatMs, MAX_MEDIAN_RATIOS[workload.corpus]),
      ratioRow(`Warm \`${question}\`, median of new names`, at(0.5, { onlyNew: true }), formatMs),
      {
        measure: `Warm \`${question}\`, p95`,
        figures: at(0.95),
        format: formatMs,
        target: workload.corpus === TARGET.corpus ? target : undefined,
      },
    );
  }
  const afterEdit = await timeEdits(sessions.amk, amk.root, workload);

  const start = { amk: percentile(starts.amk, 0.5), codegraph: percentile(starts.codegraph, 0.5) };
  const costs = { amk: await sessions.amk.cost(), codegraph: await sessions.codegraph.cost() };
  rows.push(
    {
      measure: "Start and handshake, median",
      figures: start,
      format: formatMs,
      target: { text: "≤ codegraph's", met: start.amk <= start.codegraph },
    },
    {
      measure: "Start and handshake, the first time",
      figures: { amk: starts.amk[0] ?? 0, codegraph: starts.codegraph[0] ?? 0 },
      format: formatMs,
    },
    {
      measure: "Default tools",
      figures: { amk: costs.amk.tools, codegraph: costs.codegraph.tools },
      format: formatCount,
    },
    {
      measure: "Tokens of tools and instructions",
      figures: { amk: costs.amk.tokens, codegraph: costs.codegraph.tokens },
      format: formatCount,
      target: { text: `≤ ${formatCount(TARGET.tokens)}`, met: costs.amk.tokens <= TARGET.tokens },
    },
  );
  console.log(`${formatRows(rows)}

- ${symbols.length} symbols, of which ${new Set(symbols).size} are distinct; amk indexed ${amk.coverage()}.
- amk's first \`callers\` after an edit took ${formatMs(afterEdit)} (median of ${EDITS}), and counted the new caller each time.`);
  return rows.every(({ target }) => target?.met ?? true);
}

/** Starts each server in turn, and stops it. The first start finds no compiled code. */
async function timeStarts(tools: Both<Tool>): Promise<Both<number[]>> {
  const times: Both<number[]> = { amk: [], codegraph: [] };
  for (let turn = 0; turn < STARTS; turn++) {
    for (const name of ["amk", "codegraph"] as const) {
      const session = await connect(tools[name].server);
      times[name].push(session.startMs);
      await session.close();
    }
  }
  return times;
}

async function timeCalls(sessions: Both<Session>, calls: Both<Call>[]): Promise<Both<number[]>> {
  const times: Both<number[]> = { amk: [], codegraph: [] };
  for (const call of calls) {
    const answer = await sessions.amk.call(call.amk);
    if (!/^(\S+:\d+|[\d,]+ definitions of) /.test(answer.text)) throw wrongAnswer(call.amk, answer.text);
    times.amk.push(answer.ms);
    times.codegraph.push((await sessions.codegraph.call(call.codegraph)).ms);
  }
  return times;
}

/** Shows that the warm figures include freshness: the same server notices an edit at its very next call. */
async function timeEdits(
  session: Session,
  root: string,
  { file, caller, symbol }: Workload,
): Promise<number> {
  const times: number[] = [];
  const call = QUESTIONS.callers(`${file}#${symbol}`).amk;
  const countIn = (text: string) => Number(/: ([\d,]+) callers?$/m.exec(text)?.[1]?.replaceAll(",", ""));
  for (let edit = 0; edit < EDITS; edit++) {
    const before = await session.call(call);
    appendFileSync(join(root, file), caller(`addedCaller${edit}`));
    const after = await session.call(call);
    if (countIn(after.text) !== countIn(before.text) + 1) throw wrongAnswer(call, after.text);
    times.push(after.ms);
  }
  return percentile(times, 0.5);
}
