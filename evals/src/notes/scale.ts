import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { corpusNamed } from "../corpora/catalog.js";
import { withScratchFolder } from "../support/cache.js";
import { commandFailure, execute, type Command } from "../support/execute.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { amkCommand, setUpAmk } from "../tools/amk.js";
import { anchorsIn, writeNotes, writeSpecs } from "./generate.js";

const HELP = `Usage: npm run eval -- notes-scale [--runs N]

Compares the CPU time of the file-read hook and of a brief on django, with ten notes and specs and with thousands.

  --runs N  How many processes of each kind to time (default: 20)`;

const FEW = { notes: 10, specs: 10 };
const MANY = { notes: 3_000, specs: 300 };
const TARGET_RATIO = 1.5;
/** They fill the caches, and are not counted. */
const WARM_UP_RUNS = 4;
const TASK = "Close the database connection after a cache error";
const MS_PER_TICK = 10;

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({ args, options: { runs: { type: "string" }, help: { type: "boolean" } } });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const runs = Number(values.runs) || 20;

  return withScratchFolder(async (folder) => {
    const [few, many] = [await setUp(join(folder, "few"), FEW), await setUp(join(folder, "many"), MANY)];
    const rows = (["hook", "brief"] as const).map((question) => {
      const totals = { few: 0, many: 0 };
      // In turns, so that a busy moment slows both.
      for (let turn = -WARM_UP_RUNS; turn < runs; turn++) {
        const [one, other] = [cpuMs(few[question]), cpuMs(many[question])];
        if (turn < 0) continue;
        totals.few += one;
        totals.many += other;
      }
      return { question, few: totals.few / runs, many: totals.many / runs };
    });
    assertNeverStale(many);

    const label = ({ notes, specs }: typeof FEW) => `${formatCount(notes)} notes, ${specs} specs`;
    const isMet = (row: (typeof rows)[number]) => row.many <= TARGET_RATIO * row.few;
    console.log(
      formatTable(
        ["Mean CPU time", label(FEW), label(MANY), "Ratio", `≤ ${TARGET_RATIO}`],
        rows.map((row) => [
          row.question === "hook" ? "File-read hook" : "`brief`",
          `${row.few.toFixed(0)} ms`,
          `${row.many.toFixed(0)} ms`,
          (row.many / row.few).toFixed(2),
          formatVerdict(isMet(row)),
        ]),
      ),
    );
    console.log(
      "\nA note that was added, edited and removed by hand was seen by the next question each time.",
    );
    return rows.every(isMet);
  });
}

async function setUp(folder: string, counts: typeof FEW) {
  const { root } = await setUpAmk(corpusNamed("django"), folder);
  const amk = (...words: string[]) => amkCommand(root, folder, ...words);
  const anchors = anchorsIn(execute(amk("graph", "--json")));
  writeNotes(root, anchors.slice(0, counts.notes));
  writeSpecs(root, anchors.slice(0, counts.specs));

  // It has a note in both projects, and each read is in a new conversation, so each run delivers it.
  const file = anchors[0]?.path ?? "";
  let conversation = 0;
  const hook = () => {
    const event = {
      hook_event_name: "PostToolUse",
      session_id: `${conversation++}`,
      tool_name: "Read",
      tool_input: { file_path: join(root, file) },
    };
    return answer(amk("hook", "claude-code"), "<amk-notes>", JSON.stringify(event));
  };
  return { root, file, amk, hook, brief: () => answer(amk("brief", TASK), ".py") };
}

/** A hook that fails is quick, and exits with 0 all the same, so each answer must hold `expected`. */
function answer(command: Command, expected: string, input = ""): string {
  const { program, args, cwd, env } = command;
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, input, encoding: "utf8" });
  if (status !== 0 || !stdout.includes(expected)) throw commandFailure(command, stderr || stdout);
  return stdout;
}

/** The user and system time of the processes that `work` waits for. Linux counts it in ticks. */
function cpuMs(work: () => unknown): number {
  const ticks = () => {
    const [user, system] = readFileSync("/proc/self/stat", "utf8").replace(/.*\) /, "").split(" ").slice(13);
    return Number(user) + Number(system);
  };
  const before = ticks();
  work();
  return (ticks() - before) * MS_PER_TICK;
}

function assertNeverStale({ root, file, amk, hook, brief }: Awaited<ReturnType<typeof setUp>>): void {
  const path = join(root, ".agent", "notes", "by-hand.md");
  const titles = ["First wording", "Other wording"];
  for (const title of [...titles, undefined]) {
    if (title === undefined) rmSync(path);
    else writeFileSync(path, `---\nkind: hazard\ntitle: ${title}\napplies_to: [${file}]\n---\n\n${TASK}.\n`);
    for (const output of [hook(), brief()]) {
      if (titles.find((each) => output.includes(each)) !== title)
        throw commandFailure(amk("brief", TASK), `An answer lagged behind ${path}:\n${output}`);
    }
  }
}
