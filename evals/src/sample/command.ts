import { cpSync, existsSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { AmkError } from "@amk/core";
import * as v from "valibot";
import { corpusNamed } from "../corpora/catalog.js";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { shuffled } from "../support/shuffle.js";
import { formatCount } from "../support/table.js";
import { amkCommand, setUpAmk } from "../tools/amk.js";

const HELP = `Usage: npm run eval -- sample CORPUS|FOLDER [options]

Prints a random sample of amk's call edges with their source lines, for a reader to judge, and the share of
calls that were resolved and of files that did not parse in full. A folder is indexed where it is.

  --count N      How many edges (default 100)
  --seed TEXT    Picks the sample (default 1)
  --only REGEX   Sample only the calls in paths that match
  --files REGEX  Index a copy of the folder that has only the files whose names match`;

const MAX_LINE_LENGTH = 160;

const place = { path: v.string(), line: v.number() };
const CallSchema = v.object({ ...place, to: v.object({ ...place, qualifiedName: v.string() }) });
const GraphSchema = v.object({ calls: v.array(CallSchema) });
const StatsSchema = v.object({
  calls: v.number(),
  externalCalls: v.number(),
  unresolvedCalls: v.number(),
});

const CoverageSchema = v.object({ indexed: v.number(), partial: v.number(), skipped: v.number() });

type Call = v.InferOutput<typeof CallSchema>;

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      count: { type: "string", default: "100" },
      seed: { type: "string", default: "1" },
      only: { type: "string", default: "" },
      files: { type: "string" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const [subject] = positionals;
  if (subject === undefined || !/^\d+$/.test(values.count)) {
    throw new AmkError("bad_usage", "Name a corpus or a folder, and give --count a whole number.", {
      hint: HELP,
      kind: "usage",
    });
  }

  await withScratchFolder(async (scratch) => {
    const whole = existsSync(subject)
      ? resolve(subject)
      : (await setUpAmk(corpusNamed(subject), scratch)).root;
    const root = values.files ? copyOf(whole, new RegExp(values.files), join(scratch, "chosen")) : whole;
    const ask = (command: string): unknown =>
      JSON.parse(execute(amkCommand(root, scratch, command, "--json")));

    const only = new RegExp(values.only);
    const calls = v.parse(GraphSchema, ask("graph")).calls.filter(({ path }) => only.test(path));
    const keyOf = ({ path, line, to }: Call) => `${values.seed} ${path} ${line} ${to.qualifiedName}`;
    const sample = shuffled(calls, keyOf).slice(0, Number(values.count));
    for (const [position, call] of sample.entries()) console.log(describe(root, call, position + 1));

    console.log(`\n${sample.length} of ${formatCount(calls.length)} edges, seed ${values.seed}.`);
    console.log(shares(v.parse(StatsSchema, ask("stats"))));
    const { indexed, partial, skipped } = v.parse(CoverageSchema, ask("coverage"));
    console.log(
      `${partial} of ${formatCount(indexed)} indexed files have a syntax error, and ${skipped} were skipped.`,
    );
  });
  return true;
}

function copyOf(folder: string, names: RegExp, copy: string): string {
  const filter = (path: string) =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory()
      ? !basename(path).startsWith(".")
      : names.test(basename(path));
  cpSync(folder, copy, { recursive: true, filter });
  return copy;
}

function describe(root: string, call: Call, number: number): string {
  const quote = ({ path, line }: Pick<Call, "path" | "line">) => {
    const text = readFileSync(join(root, path), "utf8").split("\n")[line - 1] ?? "";
    return `${path}:${line}  ${text.trim().slice(0, MAX_LINE_LENGTH)}`;
  };
  return `${number}. ${quote(call)}\n   → ${call.to.qualifiedName}  ${quote(call.to)}`;
}

function shares(stats: v.InferOutput<typeof StatsSchema>): string {
  const { calls, externalCalls, unresolvedCalls } = stats;
  const all = calls + externalCalls + unresolvedCalls;
  const share = (count: number) => `${((100 * count) / Math.max(1, all)).toFixed(1)}%`;
  return (
    `Of ${formatCount(all)} calls in the project, ${share(calls)} lead to a definition, ` +
    `${share(externalCalls)} leave the project and ${share(unresolvedCalls)} are unresolved.`
  );
}
