import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { AmkError } from "@amk/core";
import { git } from "../corpora/fetch.js";
import { measure } from "../speed/process.js";
import { withScratchFolder } from "../support/cache.js";
import { execute, type Command } from "../support/execute.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { amkCommand } from "../tools/amk.js";
import { readIssues } from "./issues/issues.js";

const HELP = `Usage: npm run eval -- brief-speed --repository DIR [options]

Times "amk brief" beside "amk callers", each as a new process on a warm index.

  --repository DIR   A git repository, which is cloned. The target is for sympy
  --symbol NAME      What "callers" is asked about (default: trigsimp)
  --data FILE        Take the tasks from these issues, spread evenly, in place of two short ones
  --only OWNER/NAME  Only this repository's issues
  --runs N           How many briefs to time (default 9)`;

const TASKS = [
  "trigsimp leaves sin(x)**2 + cos(x)**2 unsimplified inside a Matrix",
  "The LaTeX printer drops the parentheses around a negative power",
];
const TARGET = 5;

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: {
      repository: { type: "string" },
      symbol: { type: "string", default: "trigsimp" },
      data: { type: "string" },
      only: { type: "string" },
      runs: { type: "string", default: "9" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const { repository, data, only } = values;
  const runs = Number(values.runs);
  const issues =
    data === undefined ? undefined : readIssues(data).filter(({ repo }) => repo === (only ?? repo));
  const all = issues?.map(({ text }) => text) ?? TASKS;
  if (repository === undefined || all.length === 0 || !(runs >= 1))
    throw new AmkError("invalid_input", "This eval needs a repository, a task and a run.", {
      kind: "usage",
      hint: HELP,
    });
  const tasks = Array.from({ length: runs }, (_, at) => all[Math.floor((at * all.length) / runs)] ?? "");

  return withScratchFolder(async (folder) => {
    const root = join(folder, "clone");
    git(resolve(repository), "clone", "--quiet", "--shared", ".", root);
    const callers = amkCommand(root, folder, "callers", values.symbol);
    const briefs = tasks.map((task) => amkCommand(root, folder, "brief", task.replace(/^-+/, "")));
    for (const command of [callers, ...briefs]) execute(command);

    const times = { callers: new Array<Time>(), brief: new Array<Time>() };
    for (const brief of briefs) {
      times.callers.push(await timeOf(callers));
      times.brief.push(await timeOf(brief));
    }
    const rows = (["wall", "cpu"] as const).map((clock) => {
      const [base, own] = [median(times.callers, clock), median(times.brief, clock)];
      const slowest = Math.max(...times.brief.map((time) => time[clock]));
      return { clock, ratio: own / base, cells: [base, own, slowest].map(formatCount) };
    });
    console.log(
      formatTable(
        [
          "Clock",
          "callers, median ms",
          "brief, median ms",
          "brief, slowest ms",
          "Ratio",
          `Target ≤ ${TARGET}`,
        ],
        rows.map(({ clock, ratio, cells }) => [
          clock,
          ...cells,
          ratio.toFixed(1),
          formatVerdict(ratio <= TARGET),
        ]),
      ),
    );
    return rows.every(({ ratio }) => ratio <= TARGET);
  });
}

interface Time {
  wall: number;
  cpu: number;
}

/** The shell's `times` ends with the user and system time of the command and its children. */
async function timeOf({ program, args, ...rest }: Command): Promise<Time> {
  const { seconds, output } = await measure({
    ...rest,
    program: "sh",
    args: ["-c", '"$@" >/dev/null && times', "sh", program, ...args],
  });
  const spent = [...output.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  const cpu = spent.reduce((sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest), 0);
  return { wall: 1000 * seconds, cpu: 1000 * cpu };
}

function median(times: readonly Time[], clock: keyof Time): number {
  return times.map((time) => time[clock]).sort((a, b) => a - b)[times.length >> 1] ?? 0;
}
