import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { openCodebaseMemory } from "@amk/codebase-memory";
import { shuffled } from "../support/shuffle.js";
import { formatTable, formatVerdict } from "../support/table.js";
import { git, linesOf, withClone } from "./past.js";
import { percent, requireFolders } from "./shared.js";

const MIN_RIGHT = 0.7;
const MAX_FALSE_ALARMS = 0.05;
const MAX_FILES = 30;

const HELP = `Usage: npm run eval -- companions FOLDER... [--commits N]

Each folder is a clone with its history. For each of its latest 300 commits of 2 to ${MAX_FILES} files, this checks out
the parent, puts the commit's files on disk, and asks which files are missing: once with all of them, and once with one
modified file left out. An answer is right if it names that file first.`;

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { help: { type: "boolean" }, commits: { type: "string", default: "300" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  requireFolders(positionals, HELP);

  const rows: string[][] = [];
  let areMet = true;
  for (const folder of positionals) {
    const name = `${basename(resolve(folder))} ${git(folder, "rev-parse", "--short=8", "HEAD")}`;
    const { commits, spoken, right, alarms } = await withClone(folder, (root) =>
      replay(root, Number(values.commits)),
    );
    const isMet = right >= MIN_RIGHT * spoken && alarms <= MAX_FALSE_ALARMS * commits;
    areMet &&= isMet;
    const verdict = spoken === 0 && isMet ? "silent" : formatVerdict(isMet);
    rows.push([name, percent(right, spoken), percent(alarms, commits), percent(right, commits), verdict]);
  }
  console.log(
    formatTable(
      ["Repository", "Right when it speaks", "Speaks on a complete commit", "Named", "Target"],
      rows,
    ),
  );
  return areMet;
}

async function replay(root: string, count: number) {
  const totals = { commits: 0, spoken: 0, right: 0, alarms: 0 };
  const memory = await openCodebaseMemory({ root });
  try {
    for (const { id, leftOut } of commitsToTry(root, count).reverse()) {
      try {
        git(root, "checkout", "--quiet", "--force", "--detach", id);
        git(root, "reset", "--quiet", "--soft", `${id}^`);
        const onComplete = await memory.companions();
        git(root, "checkout", "HEAD", "--", `:(literal)${leftOut}`);
        const [first] = (await memory.companions()).items;
        totals.commits++;
        totals.alarms += Number(onComplete.total > 0);
        totals.spoken += Number(first !== undefined);
        totals.right += Number(first?.path === leftOut);
        if (totals.commits % 50 === 0) console.error(`So far: ${JSON.stringify(totals)}`);
      } catch (error) {
        // A partial clone may lack one of the commit's files.
        if (!(error instanceof Error && "status" in error)) throw error;
      }
    }
  } finally {
    await memory.close();
  }
  return totals;
}

function commitsToTry(root: string, count: number) {
  const log = git(
    root,
    "log",
    "--no-merges",
    "--min-parents=1",
    `-${count * 20}`,
    "--no-renames",
    "--name-status",
    "--format=%x00%H",
  );
  return log
    .split("\0")
    .flatMap((entry) => {
      const [id = "", ...files] = linesOf(entry);
      const modified = files.filter((line) => line.startsWith("M")).map((line) => line.slice(2));
      const [leftOut] = shuffled(modified, (path) => id + path);
      return leftOut !== undefined && files.length >= 2 && files.length <= MAX_FILES ? { id, leftOut } : [];
    })
    .slice(0, count);
}
