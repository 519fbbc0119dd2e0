import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { getEncoding } from "js-tiktoken";
import { corpusNamed } from "../corpora/catalog.js";
import { fetchCorpus } from "../corpora/fetch.js";
import { withScratchFolder } from "../support/cache.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { amk, amkInFull, grep, grepThenRead, pythonKit, type Answerer } from "./answerers.js";
import { mark, QUESTIONS, truthAbout, VERBS, type Mark, type Questions } from "./questions.js";

const HELP = `Usage: npm run eval -- answers [--show]

Asks four orientation questions about django and requests, counts each answer's tokens and marks it.

  --show  Print amk's and the Python kit's answers`;

const ANSWERERS = [amk, amkInFull, pythonKit, grepThenRead, grep];
/** amk must spend fewer tokens than these. */
const TO_BEAT = [pythonKit, grepThenRead];

type Result = Mark & { tokens: number };

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({ args, options: { show: { type: "boolean" }, help: { type: "boolean" } } });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const rows: string[][] = [];
  let met = true;
  for (const [corpus, questions] of Object.entries(QUESTIONS)) {
    const results = await ask(corpus, questions, values.show ?? false);
    const spent = (answerer: Answerer) =>
      results.get(answerer)?.reduce((sum, { tokens }) => sum + tokens, 0) ?? 0;
    const isCheapest = TO_BEAT.every((other) => spent(amk) < spent(other));
    met &&= isCheapest;

    for (const [answerer, answers] of results) {
      const verdict = answerer === amk ? formatVerdict(isCheapest) : "";
      rows.push([corpus, answerer.name, ...answers.map(cell), formatCount(spent(answerer)), verdict]);
    }
  }
  console.log(formatTable(["Corpus", "Tool", ...VERBS, "Tokens", ""], rows));
  console.log("\nEach cell has the tokens, then the facts given of those expected.");
  return met;
}

async function ask(name: string, questions: Questions, show: boolean): Promise<Map<Answerer, Result[]>> {
  const corpus = corpusNamed(name);
  const truth = truthAbout(await fetchCorpus(corpus), questions);
  const encoding = getEncoding("o200k_base");

  return withScratchFolder(async (folder) => {
    const results = new Map<Answerer, Result[]>();
    for (const answerer of ANSWERERS) {
      const answerTo = await answerer.setUp(corpus, mkdtempSync(join(folder, "tool-")));
      const answers = VERBS.map((verb) => {
        const answer = answerTo(verb, questions[verb]);
        if (show && (answerer === amk || answerer === pythonKit))
          console.log(`## ${answerer.name}: ${verb} ${questions[verb]}\n${answer.text}`);
        const tokens = [answer, ...answer.read].reduce(
          (sum, { text }) => sum + encoding.encode(text).length,
          0,
        );
        return { tokens, ...mark(verb, questions[verb], answer, truth) };
      });
      results.set(answerer, answers);
    }
    return results;
  });
}

function cell({ tokens, found, expected, wrong }: Result): string {
  return `${formatCount(tokens)}: ${found}/${expected}${wrong > 0 ? `, ${wrong} wrong` : ""}`;
}
