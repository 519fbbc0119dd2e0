// The questions on gostd whose answers rest on most of the project, each beside `callers`.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { measure } from "../speed/process.js";
import { formatBytes, formatSeconds } from "../speed/report.js";
import { workloadNamed } from "../speed/workloads.js";
import { percentile } from "../support/percentile.js";
import { MEGABYTE } from "../support/sizes.js";
import { formatTable, formatVerdict } from "../support/table.js";
import { amkCommand } from "../tools/amk.js";
import type { Project } from "./project.js";

const MAX_BYTES = 600 * MEGABYTE;
const ERRORS = "src/errors/errors.go";
const RUNS = 3;

const WALKS = [
  { words: ["impact", "errors.New"], most: 5 },
  { words: ["impact", "Error"], most: 5 },
  { words: ["trace", "main", "Write"], most: 5 },
  { words: ["orphans"], most: 10 },
  { words: ["changed"], most: 5, isAfterEdit: true },
];

/** Prints its table, and says whether every target was met. */
export async function timeWalks({ root, folder }: Project): Promise<boolean> {
  const original = readFileSync(join(root, ERRORS), "utf8");
  const editNew = (run: number) =>
    writeFileSync(join(root, ERRORS), original.replace("errorString{text}", `errorString{text + "${run}"}`));
  async function time(words: string[], before?: (run: number) => void) {
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      before?.(run);
      runs.push(await measure(amkCommand(root, folder, ...words), { watchMemory: true }));
    }
    const seconds = runs.map((each) => each.seconds);
    return { seconds: percentile(seconds, 0.5), bytes: Math.max(...runs.map((each) => each.peakBytes)) };
  }

  const { symbol } = workloadNamed("gostd");
  const callers = await time(["callers", symbol]);
  const rows = [[`callers ${symbol}`, formatSeconds(callers.seconds), "", formatBytes(callers.bytes)]];
  let allMet = true;
  for (const { words, most, isAfterEdit } of WALKS) {
    const { seconds, bytes } = await time(words, isAfterEdit ? editNew : undefined);
    const isMet = seconds <= most * callers.seconds && bytes <= MAX_BYTES;
    allMet &&= isMet;
    rows.push([
      words.join(" ") + (isAfterEdit ? ", after one line in errors.New" : ""),
      formatSeconds(seconds),
      `${(seconds / callers.seconds).toFixed(1)}×`,
      formatBytes(bytes),
      `≤ ${most}×, ${formatBytes(MAX_BYTES)}: ${formatVerdict(isMet)}`,
    ]);
  }
  writeFileSync(join(root, ERRORS), original);
  console.log(`${formatTable(["As a new process", "Time", "Of callers", "Peak memory", "Target"], rows)}\n`);
  return allMet;
}
