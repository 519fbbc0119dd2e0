import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import * as v from "valibot";
import { fetchDjangoHistory } from "../brief/django-history.js";
import { corpusNamed } from "../corpora/catalog.js";
import { fetchCorpus, git } from "../corpora/fetch.js";
import { measure } from "../speed/process.js";
import { withScratchFolder } from "../support/cache.js";
import { execute, type Command } from "../support/execute.js";
import { percentile } from "../support/percentile.js";
import { shuffled } from "../support/shuffle.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { amkCommand } from "../tools/amk.js";

const HELP = `Usage: npm run eval -- recap-speed [options]

Times a recap of 50 edited files of django with a warm index, each run as a new process.

  --with-tests   Use django's source package, which has its test suite too
  --index-after  Build the index after the edits, so that it never saw the old versions`;

const TARGET_SECONDS = { first: 0.9, repeated: 0.5 };
const FILES = 50;
const RUNS = 7;

const GraphSchema = v.object({
  symbols: v.array(v.object({ path: v.string(), kind: v.string(), line: v.number(), endLine: v.number() })),
});
const FactsSchema = v.object({
  total: v.number(),
  symbols: v.object({ added: v.number(), modified: v.number() }),
});

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: {
      "with-tests": { type: "boolean" },
      "index-after": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const source = await (values["with-tests"] ? fetchDjangoHistory() : fetchCorpus(corpusNamed("django")));

  return withScratchFolder(async (folder) => {
    const root = join(folder, "django");
    git(source, "clone", "--quiet", ".", root);
    const amk = (...words: string[]) => amkCommand(root, folder, ...words);
    const lines = editFiles(root, execute(amk("graph", "--json")));
    if (values["index-after"]) execute(amk("index", "--full"));
    const first = await measure(amk("recap"));

    const { total, symbols } = v.parse(FactsSchema, JSON.parse(execute(amk("recap", "--json"))));
    console.log(
      `${total} files of ${formatCount(lines)} lines: ${symbols.modified} symbols modified, ${symbols.added} added\n`,
    );
    execute(amk("changed"));

    const times = await timeInTurn({
      "amk recap": amk("recap"),
      "amk recap gaps": amk("recap", "gaps"),
      "amk changed": amk("changed"),
      "git diff": { ...amk(), program: "git", args: ["diff"] },
      "node -e 0": { ...amk(), args: ["-e", "0"] },
    });
    const rows = [...times].map(([name, seconds]) => [
      name,
      ...[0.5, 0.01, 1].map((share) => `${percentile(seconds, share).toFixed(2)} s`),
    ]);
    console.log(`The first recap after the edits took ${first.seconds.toFixed(2)} s. Repeated:\n`);
    console.log(formatTable(["Command", "Median", "Fastest", "Slowest"], rows));

    console.log();
    const seconds = { first: first.seconds, repeated: percentile(times.get("amk recap") ?? [], 0.5) };
    const verdicts = (["first", "repeated"] as const).map((kind) => {
      const isMet = total === FILES && seconds[kind] <= TARGET_SECONDS[kind];
      console.log(
        `A ${kind} recap of ${FILES} files within ${TARGET_SECONDS[kind]} s: ${formatVerdict(isMet)}`,
      );
      return isMet;
    });
    return verdicts.every(Boolean);
  });
}

/** In each of some seeded files, adds a statement to a function, and a new function. Returns the files' length. */
function editFiles(root: string, graph: string): number {
  const functions = v
    .parse(GraphSchema, JSON.parse(graph))
    .symbols.filter(
      ({ path, kind }) => /(^|\/)django\/.*\.py$/.test(path) && /^(function|method)$/.test(kind),
    )
    .filter(({ path }) => !/(^|\/)tests?\//.test(path));
  const onePerFile = new Map(
    shuffled(functions, ({ path, line }) => `${path}:${line}`).map((symbol) => [symbol.path, symbol]),
  );
  const chosen = shuffled([...onePerFile.values()], ({ path }) => path).slice(0, FILES);

  let length = 0;
  for (const { path, line, endLine } of chosen) {
    const lines = readFileSync(join(root, path), "utf8").split("\n");
    const indent = /^ */.exec(lines[line - 1] ?? "")?.[0];
    lines.splice(endLine, 0, `${indent}    del edited`);
    writeFileSync(
      join(root, path),
      `${lines.join("\n")}\n\ndef get_default_name(value):\n    return str(value)\n`,
    );
    length += lines.length;
  }
  return length;
}

/** Round by round, so that a slow spell falls on all of them. */
async function timeInTurn(commands: Record<string, Command>): Promise<Map<string, number[]>> {
  const times = new Map<string, number[]>();
  for (let round = 0; round < RUNS; round++) {
    for (const [name, command] of Object.entries(commands))
      times.set(name, [...(times.get(name) ?? []), (await measure(command)).seconds]);
  }
  return times;
}
