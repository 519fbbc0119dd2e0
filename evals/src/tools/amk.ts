import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import type { Corpus } from "../corpora/catalog.js";
import { commitEverything, copyCorpus } from "../corpora/fetch.js";
import { execute, type Command } from "../support/execute.js";
import { formatCount } from "../support/table.js";
import { toolEnvironment } from "./environment.js";
import type { Tool } from "./tool.js";

const KIT = fileURLToPath(new URL("../../../dist/amk.js", import.meta.url));

const GraphSchema = v.object({
  calls: v.array(v.object({ path: v.string(), to: v.object({ name: v.string(), path: v.string() }) })),
});
const StatsSchema = v.object({
  files: v.number(),
  lines: v.number(),
  symbols: v.number(),
  calls: v.number(),
});

/** A command of the kit on `root`, with its home inside `folder`. */
export function amkCommand(root: string, folder: string, ...args: string[]): Command {
  const env = toolEnvironment(folder);
  return { program: process.execPath, args: [KIT, ...args, "--root", root], cwd: root, env };
}

/** A kit, by default the one that is built in this checkout, on a copy of the corpus inside `folder`. */
export async function setUpAmk(corpus: Corpus, folder: string, kit = KIT): Promise<Tool> {
  mkdirSync(folder, { recursive: true });
  const root = join(folder, "amk");
  await copyCorpus(corpus, root);
  if (corpus.agentIgnore) {
    writeFileSync(join(root, ".agentignore"), corpus.agentIgnore);
    commitEverything(root, "--amend");
  }

  const amk = (...args: string[]) => {
    const command = amkCommand(root, folder, ...args);
    return { ...command, args: command.args.with(0, kit) };
  };

  return {
    root,
    index: amk("index"),
    callers: (symbol) => amk("callers", symbol),
    server: amk("mcp"),
    indexFolder: join(root, ".agent", "memory", "graph"),
    reset: () => rmSync(join(root, ".agent"), { recursive: true, force: true }),
    edges() {
      const { calls } = v.parse(GraphSchema, JSON.parse(execute(amk("graph", "--json"))));
      return calls.map(({ path, to }) => ({ from: path, name: to.name, to: to.path }));
    },
    coverage() {
      const stats = v.parse(StatsSchema, JSON.parse(execute(amk("stats", "--json"))));
      return Object.entries(stats)
        .map(([unit, count]) => `${formatCount(count)} ${unit}`)
        .join(", ");
    },
  };
}
