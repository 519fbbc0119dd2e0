import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { openSessionMemory } from "@amk/session-memory";
import * as v from "valibot";
import { commitEverything } from "../corpora/fetch.js";
import { loadWorkload } from "../recall/workload.js";
import { describeHardware } from "../speed/report.js";
import { withScratchFolder } from "../support/cache.js";
import { commandFailure, execute, type Command } from "../support/execute.js";
import { percentile } from "../support/percentile.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { toolEnvironment } from "../tools/environment.js";

const HELP = `Usage: npm run eval -- hooks [--data FOLDER] [--runs N]

Times the command that amk init wires, as a whole process with 50,000 stored entries, beside "node -e 0".

  --data FOLDER  Fill the store from the public conversation sets too, and ask their queries
  --runs N       How many turns to time (default: 41)`;

const ENTRIES = 50_000;
const BARE = "node -e 0";
const PROMPT = "Prompt hook";
const SEPARATE = "Prompt hook, from separate packages";
const TURN_END = "End of a turn";
const TARGETS = [
  { name: PROMPT, against: BARE, ratio: 2.5 },
  { name: TURN_END, against: BARE, ratio: 3.5 },
  { name: SEPARATE, against: PROMPT, ratio: 1.15 },
];

const SPEC_FOLDER = ".agent/work/start";
const SPEC = `It does nothing.

- [ ] AC1: It starts
- [ ] AC2: It reads its settings
- [ ] AC3: It stops

Approach: fill in \`app.py#main\`.
Tests: test_app.py covers AC1–3.
`;

const built = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const Handler = v.object({ hooks: v.tuple([v.object({ command: v.string() })]) });
const Settings = v.object({ hooks: v.object({ UserPromptSubmit: v.tuple([Handler]) }) });

export async function run(args: string[]): Promise<boolean> {
  const options = { data: { type: "string" }, runs: { type: "string" }, help: { type: "boolean" } } as const;
  const { values } = parseArgs({ args, options });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const workload = loadWorkload(values.data);
  const prompts = workload.queries(Number(values.runs) || 41);

  return withScratchFolder(async (folder) => {
    const { root, env, wired } = setUp(folder);
    const memory = await openSessionMemory({ root });
    await memory.recordMany(workload.entries(ENTRIES)).finally(() => memory.close());

    const node = (...words: string[]): Command => ({
      program: process.execPath,
      args: words,
      cwd: root,
      env,
    });
    const hook = node(...wired);
    // The same launcher, with a home whose record names the CLI's own package.
    const apart = join(folder, "data-of-packages");
    mkdirSync(apart);
    writeFileSync(join(apart, "entry"), built("packages/cli/dist/amk.js"));
    const unbundled = { ...hook, env: { ...env, AMK_HOME: apart } };
    const times = new Map<string, number[]>();
    const time = (name: string, command: Command, event: object) => {
      const { ms, output } = timed(command, event);
      times.set(name, [...(times.get(name) ?? []), ms]);
      return output;
    };

    // In turns, so that a busy moment slows them all.
    let offers = 0;
    const archived = join(root, SPEC_FOLDER, ".archived");
    for (const [turn, prompt] of prompts.entries()) {
      const event = (hook_event_name: string, fields: object) => ({
        hook_event_name,
        session_id: `${turn}`,
        ...fields,
      });
      time(BARE, node("-e", "0"), {});
      if (time(PROMPT, hook, event("UserPromptSubmit", { prompt })) !== "") offers++;
      time(
        "Guard",
        hook,
        event("PreToolUse", { tool_name: "Bash", tool_input: { command: "npm test | tail" } }),
      );
      time(SEPARATE, unbundled, event("UserPromptSubmit", { prompt, session_id: `${turn}b` }));
      time(
        TURN_END,
        hook,
        event("Stop", { last_assistant_message: `I changed setting ${turn} to fix that.` }),
      );

      const compacted = event("SessionStart", { source: "compact" });
      writeFileSync(archived, "");
      time("After a compaction", hook, compacted);
      rmSync(archived);
      const restored = time("After a compaction, with a spec", hook, {
        ...compacted,
        session_id: `${turn}c`,
      });
      if (!restored.includes("<amk-spec>")) throw commandFailure(hook, "The spec was not brought back.");
    }

    // A hook that fails is quick, and exits with 0 all the same.
    for (const faults of [env.AMK_HOME, apart].map((home) => join(home, "hook-faults-v1.jsonl")))
      if (existsSync(faults)) throw commandFailure(hook, readFileSync(faults, "utf8"));
    return report(times, `${offers} of ${prompts.length} prompts were offered something.`);
  });
}

function setUp(folder: string) {
  const root = join(folder, "project");
  mkdirSync(root);
  writeFileSync(join(root, "app.py"), "def main():\n    pass\n");
  execute({ program: "git", args: ["init", "--quiet"], cwd: root });
  commitEverything(root);

  const env = { ...toolEnvironment(folder), AMK_HOME: join(folder, "data"), CLAUDE_PROJECT_DIR: root };
  const init = [built("dist/amk.js"), "init", "--hooks", "--guard", "--host", "claude-code"];
  execute({ program: process.execPath, args: init, cwd: root, env });

  mkdirSync(join(root, SPEC_FOLDER), { recursive: true });
  writeFileSync(join(root, SPEC_FOLDER, "SPEC.md"), SPEC);
  const verify = "spec verify start AC1 --anchor app.py#main --test app.py -- git --version".split(" ");
  execute({ program: process.execPath, args: [built("dist/amk.js"), ...verify], cwd: root, env });

  const settings = v.parse(Settings, JSON.parse(readFileSync(join(root, ".claude/settings.json"), "utf8")));
  // Without a shell, as the bare process is started.
  const [, script = "", rest = ""] = settings.hooks.UserPromptSubmit[0].hooks[0].command.split('"');
  return { root, env, wired: ["-e", script, ...rest.trim().split(" ")] };
}

function timed(command: Command, event: object) {
  const { program, args, cwd, env } = command;
  const input = JSON.stringify(event);
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, input, encoding: "utf8" });
  const ms = performance.now() - start;
  if (status !== 0 || stderr !== "") throw commandFailure(command, stderr);
  return { ms, output: stdout };
}

function report(times: Map<string, number[]>, note: string): boolean {
  const median = (name: string) => percentile(times.get(name) ?? [], 0.5);
  const rows = [...times].map(([name, all]) => [
    name,
    median(name).toFixed(1),
    percentile(all, 0.95).toFixed(1),
    `${(median(name) / median(BARE)).toFixed(2)}×`,
  ]);
  const verdicts = TARGETS.map(({ name, against, ratio }) => {
    const found = median(name) / median(against);
    return { line: `${name} ≤ ${ratio} times ${against}: ${found.toFixed(2)}`, met: found <= ratio };
  });
  console.log(
    formatTable(
      [`Whole process, ${formatCount(ENTRIES)} entries`, "Median, ms", "p95, ms", "Against Node"],
      rows,
    ),
  );
  console.log(`\n${note}\n${describeHardware()}\n`);
  for (const { line, met } of verdicts) console.log(`${line}, ${formatVerdict(met)}`);
  return verdicts.every(({ met }) => met);
}
