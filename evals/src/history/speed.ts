import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { measure } from "../speed/process.js";
import { percentile } from "../support/percentile.js";
import { formatTable, formatVerdict } from "../support/table.js";
import { amkCommand } from "../tools/amk.js";
import { git, withClone } from "./past.js";
import { requireFolders } from "./shared.js";

const MAX_RATIO = 10;
const RUNS = 3;
const COMMITS = 100_000;
const SYMBOLS = ["Mul.flatten", "simplify", "lambdify", "Point.distance", "solveset"];

const HELP = `Usage: npm run eval -- why-speed FOLDER [SYMBOL...]

Times a first "amk why" beside "amk callers", as cold processes on a warm index, and then on a generated history of
100,000 commits. FOLDER is a clone with its history. The default symbols are sympy's: ${SYMBOLS.join(", ")}.`;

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
  requireFolders(positionals, HELP);
  const [folder = "", ...symbols] = positionals;

  return withClone(folder, async (root) => {
    await time(root, "index");
    const rows: string[][] = [];
    const ratios: number[] = [];
    for (const symbol of symbols.length > 0 ? symbols : SYMBOLS) {
      await time(root, "callers", symbol);
      const [callers, why]: [Times[], Times[]] = [[], []];
      for (let run = 0; run < RUNS; run++) {
        rmSync(join(root, ".agent/memory/graph/versions.json"), { force: true });
        callers.push(await time(root, "callers", symbol));
        why.push(await time(root, "why", symbol));
      }
      const cells = (["wall", "cpu"] as const).flatMap((clock) => {
        const [base, own] = [callers, why].map((runs) =>
          percentile(
            runs.map((each) => each[clock]),
            0.5,
          ),
        );
        const ratio = (own ?? NaN) / (base ?? NaN);
        ratios.push(ratio);
        return [`${base?.toFixed(2)}`, `${own?.toFixed(2)}`, `${ratio.toFixed(1)}×`];
      });
      rows.push([symbol, ...cells]);
    }
    console.log(
      formatTable(["Symbol", "callers, wall s", "why", "Ratio", "callers, CPU s", "why", "Ratio"], rows),
    );
    const isMet = ratios.every((ratio) => ratio <= MAX_RATIO);
    console.log(`\nAt most ${MAX_RATIO} times callers: ${formatVerdict(isMet)}\n`);
    await timeLongHistory(join(dirname(root), "long"));
    return isMet;
  });
}

interface Times {
  wall: number;
  cpu: number;
  output: string;
}

/** The processor time of this process's finished children and theirs, which Linux counts in hundredths of a second. */
function childSeconds(): number {
  const fields = readFileSync("/proc/self/stat", "utf8")
    .replace(/^.*\) /s, "")
    .split(" ");
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

async function time(root: string, ...args: string[]): Promise<Times> {
  const before = childSeconds();
  const { seconds, output } = await measure(amkCommand(root, dirname(root), ...args));
  return { wall: seconds, cpu: childSeconds() - before, output };
}

/** The first commit adds three functions and the second removes one. Each later one changes `busy` or a text file. */
async function timeLongHistory(root: string): Promise<void> {
  const file = (path: string, text: string) => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`;
  const fn = (name: string, value: number) => `export function ${name}() {\n  return ${value};\n}\n\n`;
  const stream = Array.from({ length: COMMITS }, (_, at) => {
    const code = fn("quiet", 0) + fn("busy", at) + (at === 0 ? fn("dropped", 0) : "");
    const change = at < 2 || at % 10 === 0 ? file("a.ts", code) : file(`data/${at % 50}.txt`, `${at}\n`);
    return `commit refs/heads/main\ncommitter A <a@example.com> ${1_600_000_000 + at} +0000\ndata <<END\nChange ${at}\nEND\n${change}`;
  });
  git(dirname(root), "init", "--quiet", "--initial-branch", "main", root);
  execFileSync("git", ["fast-import", "--quiet"], { cwd: root, input: stream.join("") });
  git(root, "reset", "--quiet", "--hard");
  await time(root, "index");

  const rows: string[][] = [];
  for (const args of [
    ["why", "busy"],
    ["why", "quiet"],
    ["why", "dropped"],
    ["brief", "busy"],
  ]) {
    const { wall, cpu, output } = await time(root, ...args);
    rows.push([
      args.join(" "),
      wall.toFixed(1),
      cpu.toFixed(1),
      output.includes("reading stopped") ? "yes" : "no",
    ]);
  }
  console.log(formatTable(["On 100,000 commits", "Wall s", "CPU s", "Stopped at the bound"], rows));
}
