import { appendFileSync } from "node:fs";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openCodebaseMemory } from "@amk/codebase-memory";
import { AmkError } from "@amk/core";
import type { Command } from "../support/execute.js";
import { folderBytes } from "../support/sizes.js";
import type { Codegraph } from "../tools/codegraph.js";
import type { Tool } from "../tools/tool.js";
import { measure } from "./process.js";
import type { Workload } from "./workloads.js";

const QUERY_RUNS = 11;
const EDIT_RUNS = 3;

/** Each trial takes turns between the tools, so that a busy moment falls on both alike. */
export interface Tools {
  amk: Tool;
  codegraph: Codegraph;
}

export interface Pair {
  amk: number;
  codegraph: number;
}

export async function coldIndex(tools: Tools, runs: number) {
  async function build(tool: Tool) {
    tool.reset();
    const { seconds, peakBytes } = await measure(tool.index, { watchMemory: true });
    return { seconds, peakBytes, indexBytes: folderBytes(tool.indexFolder) };
  }
  const rounds = await repeat(runs, async () => ({
    amk: await build(tools.amk),
    codegraph: await build(tools.codegraph),
  }));

  const pair = (figure: "seconds" | "peakBytes" | "indexBytes", sumUp: (all: number[]) => number): Pair => ({
    amk: sumUp(rounds.map(({ amk }) => amk[figure])),
    codegraph: sumUp(rounds.map(({ codegraph }) => codegraph[figure])),
  });
  return {
    seconds: pair("seconds", median),
    peakBytes: pair("peakBytes", (all) => Math.max(...all)),
    indexBytes: pair("indexBytes", median),
  };
}

export async function coldCallers({ amk, codegraph }: Tools, { symbol, file }: Workload) {
  const idleNode = { ...amk.index, args: ["-e", "0"] };
  async function ask(tool: Tool): Promise<number> {
    const { seconds, output } = await measure(tool.callers(symbol));
    if (output.includes(extname(file))) return seconds;
    throw new AmkError("no_callers", `The callers of ${symbol} name no file: ${output.trim()}`, {
      hint: "The time of an empty answer means nothing. Measure a function that both tools know.",
    });
  }
  const round = async () => ({
    amk: await ask(amk),
    codegraph: await ask(codegraph),
    node: (await measure(idleNode)).seconds,
  });

  // The first round only fills the operating system's file cache.
  await round();
  const rounds = await repeat(QUERY_RUNS, round);
  return { ...medians(rounds), node: median(rounds.map(({ node }) => node)) };
}

/** `baseline` is the build whose `callers` sets the target. */
export async function coldUses(amk: Tool, baseline: Tool, { symbol, text }: Workload) {
  const usesOf = (target: string) => {
    const command = amk.callers(target);
    return { ...command, args: command.args.map((argument) => (argument === "callers" ? "uses" : argument)) };
  };
  const seconds = async (command: Command) => (await measure(command)).seconds;
  const round = async () => ({
    symbol: await seconds(usesOf(symbol)),
    text: await seconds(usesOf(text)),
    callers: await seconds(baseline.callers(symbol)),
    grep: await seconds({ ...amk.index, program: "git", args: ["grep", "-nw", symbol] }),
  });

  // The first round builds the baseline's index, and fills the caches.
  await round();
  const rounds = await repeat(QUERY_RUNS, round);
  const of = (figure: keyof (typeof rounds)[number]) => median(rounds.map((each) => each[figure]));
  return { symbol: of("symbol"), text: of("text"), callers: of("callers"), grep: of("grep") };
}

/** amk refreshes its index and answers; codegraph only refreshes. */
export async function afterEdit({ amk, codegraph }: Tools, workload: Workload): Promise<Pair> {
  const { symbol, file, caller } = workload;
  let { output: lastAnswer } = await measure(amk.callers(symbol));

  const rounds = await repeat(EDIT_RUNS, async (round) => {
    for (const { root } of [amk, codegraph]) appendFileSync(join(root, file), caller(`addedCaller${round}`));

    const { seconds, output } = await measure(amk.callers(symbol));
    if (output === lastAnswer) throw staleAnswer(symbol);
    lastAnswer = output;
    return { amk: seconds, codegraph: (await measure(codegraph.sync)).seconds };
  });
  return medians(rounds);
}

const WARM_UP_QUESTIONS = 10;
const WARM_UP_PAUSE_MS = 250;

/** The median time of an edit and then `callers` in an engine that stays open, as in an MCP server. */
export async function afterEditInWarmEngine(
  { amk }: Tools,
  { symbol, file, caller }: Workload,
): Promise<number> {
  const engine = await openCodebaseMemory({ root: amk.root });
  const ask = async () => JSON.stringify(await engine.callers(symbol));
  try {
    // An engine starts to watch its files after a few questions, and takes a moment to do so.
    await repeat(WARM_UP_QUESTIONS, () => sleep(WARM_UP_PAUSE_MS).then(ask));
    let lastAnswer = await ask();
    const rounds = await repeat(QUERY_RUNS + 1, async (round) => {
      appendFileSync(join(amk.root, file), caller(`warmCaller${round}`));
      const start = performance.now();
      const answer = await ask();
      const seconds = (performance.now() - start) / 1000;
      if (answer === lastAnswer) throw staleAnswer(symbol);
      lastAnswer = answer;
      return seconds;
    });
    // The first round starts the parser.
    return median(rounds.slice(1));
  } finally {
    await engine.close();
  }
}

function staleAnswer(symbol: string): AmkError {
  return new AmkError("stale_answer", `amk's callers of ${symbol} did not change when one was added.`, {
    hint: "The time of a stale answer means nothing. Mend the refresh first.",
  });
}

export async function repeat<Result>(
  times: number,
  work: (round: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let round = 0; round < times; round++) results.push(await work(round));
  return results;
}

function medians(rounds: Pair[]): Pair {
  return {
    amk: median(rounds.map(({ amk }) => amk)),
    codegraph: median(rounds.map(({ codegraph }) => codegraph)),
  };
}

export function median(values: number[]): number {
  const middle = (values.length - 1) / 2;
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}
