// First answers after git has written many files at once.
import { appendFileSync } from "node:fs";
import { extname, join } from "node:path";
import { AmkError } from "@amk/core";
import { git } from "../corpora/fetch.js";
import type { Command } from "../support/execute.js";
import type { Tool } from "../tools/tool.js";
import { measure } from "./process.js";
import { median, repeat } from "./trials.js";
import type { Workload } from "./workloads.js";

const WORKTREE_RUNS = 5;
/** The other branch changes one source file in this many. */
const CHANGED_ONE_IN = 5;

/** The median time of the first `callers` in a new worktree. The main one must have no uncommitted change. */
export async function inNewWorktree(amk: Tool, { symbol }: Workload): Promise<number> {
  const question = amk.callers(symbol);
  const { output: expected } = await measure(question);
  const cwd = `${amk.root}-worktree`;
  const args = question.args.map((argument) => (argument === amk.root ? cwd : argument));

  const times = await repeat(WORKTREE_RUNS, async () => {
    git(amk.root, "worktree", "add", "--quiet", "--detach", cwd);
    const seconds = await timeAnswer({ ...question, args, cwd }, expected);
    git(amk.root, "worktree", "remove", "--force", cwd);
    return seconds;
  });
  return median(times);
}

/** The median time of the first `callers` after a switch back from a branch on which amk was used. */
export async function backOnBranch(amk: Tool, workload: Workload, runs: number): Promise<number> {
  const { symbol, file, caller } = workload;
  const question = amk.callers(symbol);
  const { output: expected } = await measure(question);
  const sources = git(amk.root, "ls-files", "-z", `*${extname(file)}`)
    .split("\0")
    .filter((path, position) => path !== "" && position % CHANGED_ONE_IN === 0);

  const times = await repeat(runs, async (round) => {
    git(amk.root, "switch", "--quiet", "--create", `other${round}`);
    for (const path of new Set([file, ...sources]))
      appendFileSync(join(amk.root, path), caller(`onBranch${round}`));
    git(amk.root, "commit", "--quiet", "--all", "--message", "Add callers");
    await measure(question);
    git(amk.root, "switch", "--quiet", "-");
    return timeAnswer(question, expected);
  });
  return median(times);
}

async function timeAnswer(question: Command, expected: string): Promise<number> {
  const { seconds, output } = await measure(question);
  if (output === expected) return seconds;
  throw new AmkError("stale_answer", "amk gave two answers for the same files.", {
    hint: "The time of a wrong answer means nothing. Mend the update first.",
  });
}
