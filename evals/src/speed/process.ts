import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { commandFailure, type Command } from "../support/execute.js";

const SAMPLE_EVERY_MS = 25;

export interface Run {
  seconds: number;
  output: string;
  /** Zero unless memory was watched. */
  peakBytes: number;
}

/** Runs a command as a new process, and times it from start to exit. */
export async function measure(command: Command, { watchMemory = false } = {}): Promise<Run> {
  const { program, args, cwd, env } = command;
  const start = performance.now();
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });

  let peakBytes = 0;
  const sample = () => (peakBytes = Math.max(peakBytes, treeBytes(String(child.pid))));
  const sampler = watchMemory ? setInterval(sample, SAMPLE_EVERY_MS) : undefined;
  try {
    const [output, errors] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    if (child.exitCode !== 0) throw commandFailure(command, errors || output);
    return { seconds: (performance.now() - start) / 1000, output, peakBytes };
  } finally {
    clearInterval(sampler);
  }
}

/**
 * The resident memory of a process and its living descendants, each at its own high-water mark, so
 * that a peak between two samples still counts.
 */
function treeBytes(pid: string, parentCommandLine?: string): number {
  const read = (file: string) => whileAlive(() => readFileSync(`/proc/${pid}/${file}`, "utf8")) ?? "";

  // Between fork and exec, a child reports its parent's memory as its own.
  const commandLine = read("cmdline");
  if (commandLine === parentCommandLine) return 0;

  const kilobytes = Number(/^VmHWM:\s+(\d+)/m.exec(read("status"))?.[1] ?? 0);
  const threads = whileAlive(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  const children = threads.flatMap((thread) => read(`task/${thread}/children`).match(/\d+/g) ?? []);
  return children.reduce((bytes, child) => bytes + treeBytes(child, commandLine), kilobytes * 1024);
}

/** A process or thread may end at any moment, and its files go with it. */
function whileAlive<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
