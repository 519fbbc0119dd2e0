import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { basename, delimiter } from "node:path";
import { text } from "node:stream/consumers";
import { AmkError } from "@amk/core";
import { clip } from "@amk/core/output";
import spawn from "cross-spawn";
import { hideCredentials } from "./credentials.js";
import { IS_WINDOWS, pathFolders } from "./programs.js";

export interface CommandOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** Ends the program, and every process that it started. */
  signal?: AbortSignal;
}

const LINES_OF_FAILURE = 12;

/** Runs a package manager, and resolves to what it printed. Throws `command_failed` with its last words. */
export async function runCommand(
  program: string,
  args: readonly string[],
  { cwd, env = process.env, signal }: CommandOptions,
): Promise<string> {
  signal?.throwIfAborted();
  const child = spawn(program, args, {
    cwd,
    env: withVariables(env, { PATH: pathFolders().join(delimiter) }),
    stdio: ["ignore", "pipe", "pipe"],
    // In a group of its own, so that nothing is still writing when its folder is removed.
    detached: !IS_WINDOWS,
  });
  const stop = () => endGroup(child);
  signal?.addEventListener("abort", stop);
  // An install script may leave a process running.
  if (!IS_WINDOWS) child.once("exit", stop);
  const { stdout, stderr } = await outputOf(child).finally(() => signal?.removeEventListener("abort", stop));

  signal?.throwIfAborted();
  if (child.exitCode === 0) return stdout;
  const lines = hideCredentials(stderr || stdout).split(/\r?\n/);
  // npm ends by naming a log, which goes with the failed install's folder.
  const telling = lines.filter((each) => !/^(npm error)?\s*$|complete log of this run/.test(each));
  const last = telling.slice(-LINES_OF_FAILURE).map((each) => `  ${clip(each, 300)}`);
  throw new AmkError("command_failed", [`${basename(program)} failed:`, ...last].join("\n"), {
    hint: 'Check the name and version, and run "amk tools doctor" to see whether the registry answers.',
  });
}

/** Waits for `child` to end. A stream that it inherited gives no text. */
export async function outputOf(child: ChildProcess): Promise<{ stdout: string; stderr: string }> {
  const [stdout, stderr] = await Promise.all([
    child.stdout ? text(child.stdout) : "",
    child.stderr ? text(child.stderr) : "",
    once(child, "close"),
  ]);
  return { stdout, stderr };
}

function endGroup({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (IS_WINDOWS) spawn.sync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    else process.kill(-pid, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}

export function withoutVariables(names: RegExp): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !names.test(name)));
}

/** `variables` replace their namesakes in any spelling: Windows, npm and pip all read several. */
export function withVariables(env: NodeJS.ProcessEnv, variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const plain = (name: string) => name.toLowerCase().replaceAll("-", "_");
  const replaced = new Set(Object.keys(variables).map(plain));
  const kept = Object.entries(env).filter(([name]) => !replaced.has(plain(name)));
  return { ...Object.fromEntries(kept), ...variables };
}
