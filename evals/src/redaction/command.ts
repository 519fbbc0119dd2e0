import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { clip, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { corpusNamed } from "../corpora/catalog.js";
import { fetchCorpus, git } from "../corpora/fetch.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { generateSamples, isLeaked } from "./secrets.js";
import { worstCase } from "./worst-case.js";

const HELP = `Usage: npm run eval -- redaction [CORPUS...] [--examples N]

Counts the generated secrets that are caught, the lines of real code that are altered, and how time grows.

  CORPUS        The default is rxjs, effect, django and gostd
  --examples N  Print this many leaks of each kind, and altered lines of each corpus (default: 0)`;

const SAMPLES_PER_KIND = 2_000;
const MIN_CAUGHT = 0.97;
const MAX_ALTERED_PER_100_000 = 20;
/** For eight times the text. Quadratic time would give 64. */
const MAX_GROWTH = 20;

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { examples: { type: "string", default: "0" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const show = (lines: readonly string[]) => {
    for (const line of lines.slice(0, Number(values.examples))) console.log(`  ${clip(oneLine(line), 200)}`);
  };
  const names = positionals.length > 0 ? positionals : ["rxjs", "effect", "django", "gostd"];
  return [reportSecrets(show), await reportCorpora(names, show), reportGrowth()].every(Boolean);
}

type Show = (examples: readonly string[]) => void;

function reportSecrets(show: Show): boolean {
  const samples = generateSamples(SAMPLES_PER_KIND);
  const leaked = samples.filter((sample) => isLeaked(sample, redact(sample.text)));
  const rows = [...new Set(samples.map(({ kind }) => kind))].map((kind) => {
    const leaks = leaked.filter((sample) => sample.kind === kind);
    show(leaks.map(({ text }) => redact(text)));
    return [kind, formatCount(SAMPLES_PER_KIND), percent(1 - leaks.length / SAMPLES_PER_KIND)];
  });
  const caught = 1 - leaked.length / samples.length;
  console.log(
    formatTable(
      ["Secrets", "Generated", "Caught"],
      [...rows, ["All", formatCount(samples.length), percent(caught)]],
    ),
  );
  console.log(`\nAt least ${percent(MIN_CAUGHT)} caught: ${formatVerdict(caught >= MIN_CAUGHT)}\n`);
  return caught >= MIN_CAUGHT;
}

const percent = (share: number) => `${(100 * share).toFixed(2)}%`;

async function reportCorpora(names: readonly string[], show: Show): Promise<boolean> {
  const rows: string[][] = [];
  let met = true;
  for (const name of names) {
    const { lines, altered } = alteredLines(await fetchCorpus(corpusNamed(name)));
    show(altered.map(({ path, line }) => `${path}: ${line}`));
    const inTests = altered.filter(({ path }) => /test/.test(path)).length;
    const rate = (100_000 * altered.length) / lines;
    rows.push([name, ...[lines, altered.length, inTests].map(formatCount), rate.toFixed(1)]);
    met &&= rate <= MAX_ALTERED_PER_100_000;
  }
  console.log(formatTable(["Corpus", "Lines", "Altered", "Of those, in tests", "Per 100,000"], rows));
  console.log(`\nAt most ${MAX_ALTERED_PER_100_000} in 100,000 altered: ${formatVerdict(met)}\n`);
  return met;
}

/** Every change counts against redaction, even to a test's password. A line comes back as it was redacted. */
function alteredLines(root: string) {
  const paths = git(root, "ls-files", "-z", "*.ts", "*.js", "*.py", "*.go").split("\0").filter(Boolean);
  const altered: { path: string; line: string }[] = [];
  let lines = 0;
  for (const path of paths) {
    if (!lstatSync(join(root, path)).isFile()) continue;
    const text = readFileSync(join(root, path), "utf8");
    const before = text.split("\n");
    const known = new Set(before);
    lines += before.length;
    for (const line of redact(text).split("\n")) if (!known.has(line)) altered.push({ path, line });
  }
  return { lines, altered };
}

function reportGrowth(): boolean {
  const { texts, growth, slowestMs } = worstCase();
  console.log(`The slowest of ${texts} awkward texts takes ${slowestMs.toFixed(0)} ms a megabyte.`);
  console.log(
    `Eight times the text takes at most ${growth.toFixed(1)} times as long: ${formatVerdict(growth <= MAX_GROWTH)}`,
  );
  return growth <= MAX_GROWTH;
}
