import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { AmkError, type Embedder } from "@amk/core";
import * as v from "valibot";
import { chosenEmbedder, EMBEDDER_HELP, EMBEDDER_OPTIONS, remembering } from "../../support/embedder.js";
import { formatCount, formatTable, formatVerdict } from "../../support/table.js";
import { answerIssues, AnswerSchema, rankOfFixed, type Answer } from "./answers.js";
import { exploreAnswers, filesExplored } from "./explore.js";
import { fitWeights, rankWith } from "./fit.js";
import { readIssues, repositoryIn, type Issue } from "./issues.js";

const HELP = `Usage: npm run eval -- issues --data FILE --repositories FOLDER [options]

Gives "amk brief" each real issue at the commit before its fix, and finds the fixed files and functions in the answer.

  --data FILE            The issues: { tasks: [{ id, repo, base, text, files: [{ path, lines }] }] }
  --repositories FOLDER  Holds a clone of each repository, with its history, as NAME or OWNER/NAME
  --only OWNER/NAME      Only this repository's issues. May be repeated
  --no-peer              Without "codegraph explore"
  --keep FOLDER          Keep each answer there, and use those that it has. Empty it after a change to amk
${EMBEDDER_HELP}`;

const FILE_TARGETS = new Map([
  [1, 0.58],
  [3, 0.77],
  [5, 0.83],
]);
const SYMBOLS = 10;
const SYMBOL_TARGET = 0.6;

interface Row {
  name: string;
  files: number[];
  symbols?: number[];
}

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: {
      data: { type: "string" },
      repositories: { type: "string" },
      only: { type: "string", multiple: true },
      "no-peer": { type: "boolean" },
      keep: { type: "string" },
      ...EMBEDDER_OPTIONS,
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const { data, repositories, only, keep } = values;
  const issues =
    data === undefined ? [] : readIssues(data).filter(({ repo }) => only?.includes(repo) ?? true);
  if (repositories === undefined || issues.length === 0)
    throw new AmkError("invalid_input", "This eval needs issues and their repositories.", {
      kind: "usage",
      hint: HELP,
    });
  const groups = [...new Set(issues.map(({ repo }) => repo))].map((repo) => ({
    repo,
    origin: repositoryIn(repositories, repo),
    issues: issues.filter((issue) => issue.repo === repo),
  }));

  const embedder = await chosenEmbedder(values);
  const answers = await answerAll(groups, keep, embedder && (await remembering(embedder)));
  const shipped = rowOf("brief", answers);
  const rows = [
    shipped,
    ...groups.map(({ repo }) =>
      rowOf(
        `  ${repo}`,
        answers.filter((answer) => answer.repo === repo),
      ),
    ),
  ];
  if (groups.length > 1) rows.push(crossValidated(answers));
  if (embedder) {
    const fused = answers.flatMap(({ withMeaning }) => withMeaning ?? []);
    rows.push({
      name: "brief, with search by meaning",
      files: fused.map(({ file }) => file),
      symbols: fused.map(({ symbol }) => symbol),
    });
  }
  rows.push({ name: "BM25 over whole files", files: answers.map(({ ranks }) => ranks.bm25) });
  if (!values["no-peer"]) {
    const files: number[] = [];
    for (const { origin, issues: own } of groups) {
      const texts = await exploreAnswers(origin, own);
      files.push(...own.map((issue) => rankOfFixed(issue, filesExplored(texts.get(issue.id) ?? ""))));
    }
    rows.push({ name: "codegraph explore, at any length", files });
  }
  return report(rows, shipped, answers);
}

async function answerAll(
  groups: readonly { origin: string; issues: Issue[] }[],
  folder: string | undefined,
  embedder: Embedder | undefined,
): Promise<Answer[]> {
  if (folder) mkdirSync(folder, { recursive: true });
  const fileOf = ({ id }: { id: string }) => join(folder ?? "", `${id}.json`);
  const keptFor = (issue: Issue): Answer | [] => {
    if (!folder || !existsSync(fileOf(issue))) return [];
    const answer = v.parse(AnswerSchema, JSON.parse(readFileSync(fileOf(issue), "utf8")));
    return embedder && !answer.withMeaning ? [] : answer;
  };
  const answers: Answer[] = [];
  for (const { origin, issues } of groups) {
    answers.push(...issues.flatMap(keptFor));
    const missing = issues.filter((issue) => !answers.some(({ id }) => id === issue.id));
    if (missing.length === 0) continue;
    await answerIssues(origin, missing, embedder, (answer) => {
      console.error(`${answer.id}: file ${answer.ranks.file || "-"}, function ${answer.ranks.symbol || "-"}`);
      answers.push(answer);
      if (folder) writeFileSync(fileOf(answer), JSON.stringify(answer));
    });
  }
  return answers;
}

function rowOf(name: string, answers: readonly Answer[]): Row {
  return {
    name,
    files: answers.map(({ ranks }) => ranks.file),
    symbols: answers.map(({ ranks }) => ranks.symbol),
  };
}

function crossValidated(answers: readonly Answer[]): Row {
  const ranksOf = (kind: "files" | "symbols") =>
    [...new Set(answers.map(({ repo }) => repo))].flatMap((held) => {
      const weights = fitWeights(answers.filter(({ repo }) => repo !== held).map((answer) => answer[kind]));
      return answers.filter(({ repo }) => repo === held).map((answer) => rankWith(weights, answer[kind]));
    });
  return {
    name: "Its ranker, with the other repositories' weights",
    files: ranksOf("files"),
    symbols: ranksOf("symbols"),
  };
}

function report(rows: readonly Row[], shipped: Row, answers: readonly Answer[]): boolean {
  const within = (ranks: readonly number[], most: number) =>
    ranks.filter((rank) => rank > 0 && rank <= most).length / ranks.length;
  const cells = rows.map(({ name, files, symbols }) => [
    name,
    String(files.length),
    ...[...FILE_TARGETS.keys()].map((most) => within(files, most).toFixed(3)),
    symbols ? within(symbols, SYMBOLS).toFixed(3) : "",
  ]);
  const verdicts = [...FILE_TARGETS].map(([most, target]) => within(shipped.files, most) >= target);
  verdicts.push(within(shipped.symbols ?? [], SYMBOLS) >= SYMBOL_TARGET);
  const targets = [...FILE_TARGETS.values(), SYMBOL_TARGET].map(
    (target, at) => `≥ ${target}: ${formatVerdict(verdicts[at] ?? false)}`,
  );
  console.log(
    formatTable(
      ["Ranker", "Issues", "File first", "In 3", "In 5", "Function in 10"],
      [...cells, ["Target", "", ...targets]],
    ),
  );

  const tokens = answers.map((answer) => answer.tokens);
  const mean = tokens.reduce((sum, count) => sum + count, 0) / tokens.length;
  console.log(
    `\nA brief takes ${formatCount(mean)} tokens on average, and ${formatCount(Math.max(...tokens))} at most.`,
  );
  for (const kind of ["files", "symbols"] as const) {
    const weights = Object.entries(fitWeights(answers.map((answer) => answer[kind])));
    console.log(
      `Weights for ${kind}, fitted on all: ${weights.map(([name, weight]) => `${name} ${weight.toFixed(2)}`).join(", ")}`,
    );
  }
  return verdicts.every(Boolean);
}
