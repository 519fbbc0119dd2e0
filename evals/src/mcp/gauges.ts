// What a running server holds, read from /proc and from a probe inside it.
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "../support/execute.js";

export interface Gauges {
  /** In bytes, after a full collection, with the buffers outside the heap. */
  heap: number;
  resident: number;
  peak: number;
  descriptors: number;
  threads: number;
  watches: number;
}

// Some buffers are freed only a turn after the collection that finds them.
const PROBE = `process.on("SIGUSR2", () => {
  gc();
  setTimeout(() => {
    gc();
    const { heapUsed, external } = process.memoryUsage();
    require("node:fs").writeFileSync(__dirname + "/heap.part", String(heapUsed + external));
    require("node:fs").renameSync(__dirname + "/heap.part", __dirname + "/heap");
  }, 50);
});`;

/** The same server, with a probe whose files lie in `folder`. */
export function withProbe(server: Command, folder: string): Command {
  const probe = join(folder, "probe.cjs");
  writeFileSync(probe, PROBE);
  return { ...server, args: ["--expose-gc", "--require", probe, ...server.args] };
}

export async function readGauges(pid: number, folder: string): Promise<Gauges> {
  const report = join(folder, "heap");
  rmSync(report, { force: true });
  process.kill(pid, "SIGUSR2");
  while (!existsSync(report) && process.kill(pid, 0)) await sleep(20);

  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const field = (name: string) => Number(new RegExp(String.raw`^${name}:\s*(\d+)`, "m").exec(status)?.[1]);
  const descriptors = readdirSync(`/proc/${pid}/fd`);
  const queues = descriptors.filter((each) => readlinkSync(`/proc/${pid}/fd/${each}`).includes("inotify"));
  const watches = queues.map((each) => readFileSync(`/proc/${pid}/fdinfo/${each}`, "utf8")).join("");
  return {
    heap: Number(readFileSync(report, "utf8")),
    resident: field("VmRSS") * 1024,
    peak: field("VmHWM") * 1024,
    descriptors: descriptors.length,
    threads: field("Threads"),
    watches: watches.match(/^inotify /gm)?.length ?? 0,
  };
}
