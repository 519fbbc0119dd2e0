import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { AmkError } from "@amk/core";
import { CORPORA, corpusNamed, type Corpus } from "../corpora/catalog.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { CODEGRAPH_VERSION } from "../tools/codegraph.js";
import { readAnswers } from "./answers.js";
import { applicationIn } from "./applications.js";
import { amkEdges, codegraphEdges } from "./edges.js";
import { answersFile, hasOracle } from "./oracles/ask.js";
import { score, type Score } from "./score.js";

const DEFAULT_CORPORA = ["rxjs", "effect", "django", "gostd"];

const HELP = `Usage: npm run eval -- calls [CORPUS...] [options]

Scores call edges against the compiler. The corpora default to ${DEFAULT_CORPORA.join(", ")}.

  --app DIR        Score the application in DIR, whose dependencies are installed. May be repeated
  --all            Score every corpus
  --mistakes       Print each edge that amk got wrong or missed
  --answers DIR    Take the compiler's answers from DIR/CORPUS.json, where that exists
  --no-peer        Leave codegraph out`;

interface Result {
  corpus: Corpus;
  amk: Score;
  codegraph: Score | undefined;
}

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      app: { type: "string", multiple: true, default: [] },
      all: { type: "boolean" },
      mistakes: { type: "boolean" },
      answers: { type: "string" },
      "no-peer": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const names = positionals.length + values.app.length > 0 ? positionals : DEFAULT_CORPORA;
  const corpora = values.all ? CORPORA.filter(hasOracle) : names.map(corpusNamed);

  const results: Result[] = [];
  for (const corpus of [...corpora, ...values.app.map(applicationIn)]) {
    const answers = readAnswers(givenAnswers(values.answers, corpus) ?? (await answersFile(corpus)));
    const amk = score(answers, await amkEdges(corpus));
    const codegraph = values["no-peer"] ? undefined : score(answers, await codegraphEdges(corpus));
    if (values.mistakes) printMistakes(corpus, amk);
    results.push({ corpus, amk, codegraph });
  }

  console.log(report(results));
  return results.every(meetsTarget);
}

function givenAnswers(folder: string | undefined, corpus: Corpus): string | undefined {
  if (folder === undefined) return undefined;
  if (!existsSync(folder)) {
    throw new AmkError("no_answers", `There is no folder ${folder}.`, {
      hint: "Give --answers a folder of CORPUS.json files, or leave it out to compute them.",
      kind: "usage",
    });
  }
  const file = join(folder, `${corpus.name}.json`);
  return existsSync(file) ? file : undefined;
}

function targetFor({ name, language, registry }: Corpus) {
  if (registry === "checkout") return { precision: 0.98, recall: 0.95 };
  if (language === "java" || language === "rust") return { precision: 0.97, recall: 0.85 };
  return { precision: 0.98, recall: name === "rxjs" ? 0.9 : 0.93 };
}

function meetsTarget({ corpus, amk }: Result): boolean {
  const { precision, recall } = targetFor(corpus);
  return amk.precision >= precision && amk.recall >= recall;
}

function printMistakes(corpus: Corpus, { wrong, missed }: Score): void {
  for (const [kind, edges] of Object.entries({ wrong, missed })) {
    for (const { from, name, to } of edges) console.log(`${corpus.name} ${kind} ${from} -> ${to}#${name}`);
  }
}

function report(results: Result[]): string {
  const pair = (figures?: { precision: number; recall: number }) =>
    figures ? `${figures.precision.toFixed(3)} / ${figures.recall.toFixed(3)}` : "-";
  const peer = `codegraph ${CODEGRAPH_VERSION}`;
  const table = formatTable(
    ["Corpus", "Edges", peer, "amk", "Target", "Result", "Wrong", "Missed", "Not judged"],
    results.map((result) => [
      result.corpus.name,
      formatCount(result.amk.expected),
      ...[result.codegraph, result.amk, targetFor(result.corpus)].map(pair),
      formatVerdict(meetsTarget(result)),
      ...[result.amk.wrong.length, result.amk.missed.length, result.amk.unjudged].map(formatCount),
    ]),
  );
  return `\nPrecision / recall against the compiler. The last three columns count amk's edges.\n\n${table}`;
}
