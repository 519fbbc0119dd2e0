import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { openSessionMemory } from "@amk/session-memory";
import { withScratchFolder } from "../support/cache.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";

const HELP = `Usage: npm run eval -- recall-durability [--rounds N]

Eight processes write to one store while a ninth prunes it. Half the writers, and the pruner, get SIGKILL.

  --rounds N  How many times, on the same store (default: 5)`;

const WRITERS = 8;

const PRELUDE = `
  import { writeSync } from "node:fs";
  import { openSessionMemory } from ${JSON.stringify(import.meta.resolve("@amk/session-memory"))};
  const [root, name, count] = process.argv.slice(1);
  const memory = await openSessionMemory({ root });`;

// Each entry that must stay follows one that is old enough to prune, so pruning rewrites the index among them.
const WRITER = `${PRELUDE}
  for (let step = 0; step < Number(count); step++) {
    await memory.record({ session: name, text: "expired turn " + step, at: "2001-01-01" });
    const text = "lasting " + name + " " + step;
    const entry = step % 5 === 0 ? await memory.remember(text) : await memory.record({ session: name, text });
    writeSync(1, entry.id + "\\n");
  }`;

const PRUNER = `${PRELUDE}
  for (;;) {
    writeSync(1, (await memory.prune()).total + "\\n");
    await new Promise((resolve) => setTimeout(resolve, 10));
  }`;

export interface Durability {
  acknowledged: number;
  /** Acknowledged, but not in the store. */
  lost: number;
  /** Acknowledged, but not found by recall. */
  unsearchable: number;
  pruned: number;
  killed: number;
  /** Processes that ended with an error. */
  failed: number;
}

export async function measureDurability(root: string, rounds: number, writes: number): Promise<Durability> {
  const acknowledged: string[] = [];
  const endings: (string | number)[] = [];
  let pruned = 0;

  for (let round = 0; round < rounds; round++) {
    const pruner = start(PRUNER, [root], (line) => (pruned += Number(line)));
    const writers = Array.from({ length: WRITERS }, (_, index) => {
      // A doomed writer has no end of its own, so the signal finds it in mid-write.
      const isDoomed = index % 2 === 0;
      let remaining = Math.ceil((writes * (index + 1)) / WRITERS) + round;
      const writer = start(
        WRITER,
        [root, `writer-${round}-${index}`, String(isDoomed ? Infinity : writes)],
        (id) => {
          acknowledged.push(id);
          if (isDoomed && --remaining === 0) writer.kill();
        },
      );
      return writer;
    });
    endings.push(...(await Promise.all(writers.map((writer) => writer.ended))));
    pruner.kill();
    endings.push(await pruner.ended);
  }

  const memory = await openSessionMemory({ root });
  const stored = new Set((await memory.list({ limit: 1e9 })).items.map(({ id }) => id));
  const found = new Set((await memory.recall("lasting", { limit: 1e9 })).items.map(({ id }) => id));
  await memory.close();
  return {
    acknowledged: acknowledged.length,
    lost: acknowledged.filter((id) => !stored.has(id)).length,
    unsearchable: acknowledged.filter((id) => !found.has(id)).length,
    pruned,
    killed: endings.filter((ending) => ending === "SIGKILL").length,
    failed: endings.filter((ending) => ending !== "SIGKILL" && ending !== 0).length,
  };
}

export function start(script: string, args: string[], onLine: (line: string) => void) {
  const child = spawn(process.execPath, ["--input-type=module", "-e", script, ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  createInterface({ input: child.stdout }).on("line", onLine);
  const ended = once(child, "close").then(() => child.signalCode ?? child.exitCode ?? -1);
  return { ended, kill: () => child.kill("SIGKILL") };
}

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: { rounds: { type: "string", default: "5" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const result = await withScratchFolder((root) => measureDurability(root, Number(values.rounds), 200));
  const met = result.acknowledged > 0 && result.lost + result.unsearchable + result.failed === 0;
  console.log(formatTable(Object.keys(result), [Object.values(result).map(formatCount)]));
  console.log(`\nNo acknowledged entry lost: ${formatVerdict(met)}`);
  return met;
}
