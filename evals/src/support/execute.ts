import { spawnSync } from "node:child_process";
import { AmkError, systemErrorCode } from "@amk/core";

export interface Command {
  program: string;
  args: string[];
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

/** Runs a command to its end and returns what it printed. */
export function execute(command: Command): string {
  const { program, args, cwd, env } = command;
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (systemErrorCode(error) === "ENOENT") {
    throw new AmkError("program_missing", `This eval needs ${program}, which was not found.`, {
      hint: "Install it. evals/README.md lists what each eval needs.",
    });
  }
  if (error) throw error;
  if (status !== 0) throw commandFailure(command, stderr || stdout);
  return stdout;
}

export function commandFailure({ program, args }: Command, output: string): AmkError {
  return new AmkError("command_failed", `This command failed: ${[program, ...args].join(" ")}`, {
    hint: output.trim().slice(-2000) || "It printed nothing.",
  });
}
