import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import * as v from "valibot";
import { measure } from "../speed/process.js";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { MEGABYTE } from "../support/sizes.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { amkCommand } from "../tools/amk.js";
import { installedBytes } from "./install-size.js";

const HELP = `Usage: npm run eval -- languages [options]

Indexes a repository of every language, and measures peak memory and the package's installed size.

  --node PATH      A Node to index with; give it once for each version (default: this one)
  --add FOLDER     Put a copy of this folder in the repository too
  --no-install     Leave the installed size out`;

const SAMPLES = ["../../data/languages", "../../../packages/codebase-memory/test/fixtures/outlines"];
/** Enough for every worker to meet every grammar, and for V8 to start optimising it. */
const COPIES = 100;

const TARGET = { languages: 35, memory: 1024, install: 20 };

const StatsSchema = v.object({ files: v.number(), lines: v.number(), languages: v.array(v.unknown()) });

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: {
      node: { type: "string", multiple: true, default: [process.execPath] },
      add: { type: "string" },
      "no-install": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const memoryMet = await withScratchFolder((folder) => reportMemory(folder, values.node, values.add));
  if (values["no-install"]) return memoryMet;

  const megabytes = (await withScratchFolder(installedBytes)) / MEGABYTE;
  const sizeMet = megabytes <= TARGET.install;
  console.log(
    `\nInstalled without optional dependencies: ${megabytes.toFixed(1)} MB (target ${TARGET.install} MB, ${formatVerdict(sizeMet)})`,
  );
  return memoryMet && sizeMet;
}

async function reportMemory(folder: string, nodes: readonly string[], added?: string): Promise<boolean> {
  const root = join(folder, "repository");
  for (let copy = 0; copy < COPIES; copy++) {
    for (const samples of SAMPLES) {
      const from = fileURLToPath(new URL(samples, import.meta.url));
      cpSync(from, join(root, `part${copy}`), {
        recursive: true,
        filter: (path) => !path.endsWith("expected"),
      });
    }
  }
  if (added) cpSync(added, join(root, "added"), { recursive: true });

  const rows: string[][] = [];
  let allMet = true;
  for (const program of nodes) {
    rmSync(join(root, ".agent"), { recursive: true, force: true });
    const amk = (...args: string[]) => ({ ...amkCommand(root, folder, ...args), program });
    const { seconds, peakBytes } = await measure(amk("index"), { watchMemory: true });
    const { files, lines, languages } = v.parse(StatsSchema, JSON.parse(execute(amk("stats", "--json"))));

    const megabytes = peakBytes / MEGABYTE;
    const isMet = megabytes <= TARGET.memory && languages.length >= TARGET.languages;
    allMet &&= isMet;
    rows.push([
      execute({ program, args: ["--version"] }).trim(),
      ...[languages.length, files, lines].map(formatCount),
      `${seconds.toFixed(1)} s`,
      `${formatCount(megabytes)} MB`,
      formatVerdict(isMet),
    ]);
  }
  console.log(`The target is ${TARGET.languages} languages in ${formatCount(TARGET.memory)} MB.\n`);
  console.log(
    formatTable(["Node", "Languages", "Files", "Lines", "Cold index", "Peak memory", "Result"], rows),
  );
  return allMet;
}
