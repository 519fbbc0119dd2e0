import { parseArgs } from "node:util";
import { AmkError } from "@amk/core";
import { describeHardware, formatBytes, formatSeconds } from "../speed/report.js";
import { withScratchFolder } from "../support/cache.js";
import { percentile } from "../support/percentile.js";
import { formatCount, formatTable } from "../support/table.js";
import { INTERFACES } from "./interfaces.js";
import { prepare, type Project } from "./project.js";
import { questionsOn, type Question } from "./questions.js";
import { timeWalks } from "./walks.js";

const SUBJECTS = ["flask", "django", "gostd"];
const WARM_RUNS = 3;

const HELP = `Usage: npm run eval -- commands [CORPUS or FOLDER...] [options]

Times each command that reads the code graph through the CLI, MCP and the library: warm, after one edit, and after a
switch to a branch that differs in 50 files. The default is ${SUBJECTS.join(", ")}.

  --only COMMAND     Only this command. May be repeated
  --through NAME     Only ${Object.keys(INTERFACES).join(", ")}. May be repeated`;

/** What is done before an answer is timed, and how many answers give the median. */
const STATES = [
  { name: "warm", runs: WARM_RUNS, before: () => {} },
  { name: "edit", runs: 1, before: (project: Project) => project.edit() },
  { name: "switch", runs: 1, before: (project: Project) => project.switchBranch() },
];

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      only: { type: "string", multiple: true },
      through: { type: "string", multiple: true, default: Object.keys(INTERFACES) },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  console.log(describeHardware());
  let allMet = true;
  for (const subject of positionals.length > 0 ? positionals : SUBJECTS) {
    await withScratchFolder(async (folder) => {
      const project = await prepare(subject, folder);
      const { title, lines, index, rare, common } = project;
      console.log(`\n## ${title}\n
${formatCount(lines)} lines, indexed in ${formatSeconds(index.seconds)} and ${formatBytes(index.peakBytes)}. \
The common name is ${common.symbol}, and the rare one ${rare.symbol}. Times are in milliseconds.\n`);
      if (subject === "gostd") allMet = (await timeWalks(project)) && allMet;
      const questions = questionsOn(project).filter(
        ({ operation }) => values.only?.includes(operation) ?? true,
      );
      console.log(await tableOf(project, questions, values.through));
    });
  }
  return allMet;
}

async function tableOf(project: Project, questions: Question[], through: string[]): Promise<string> {
  const rows = questions.map(({ operation, about = "" }) => [operation, about]);
  // So that `changed` and `recap` have a change to describe from their first run.
  project.edit();
  for (const name of through) {
    const open = INTERFACES[name];
    if (!open)
      throw new AmkError("bad_option", `--through cannot be "${name}".`, { kind: "usage", hint: HELP });
    const asker = await open(project);
    try {
      for (const [at, question] of questions.entries()) {
        await asker.ask(question);
        for (const { runs, before } of STATES) {
          const times: number[] = [];
          while (times.length < runs) {
            before(project);
            times.push(await asker.ask(question));
          }
          const median = percentile(times, 0.5);
          rows[at]?.push(median < 10 ? median.toFixed(1) : formatCount(median));
        }
      }
    } finally {
      await asker.close();
    }
  }
  const columns = through.flatMap((name) => STATES.map((state) => `${name} ${state.name}`));
  return formatTable(["Command", "Name", ...columns], rows);
}
