import { parseArgs } from "node:util";
import { AmkError } from "@amk/core";
import { getEncoding } from "js-tiktoken";
import { withScratchFolder } from "../support/cache.js";
import { amkText, askAmk, askCodegraph, askGrep, checkOutForAmk, grepText } from "./answers.js";
import { askCompiler, languageNamed } from "./oracles/ask.js";
import { meetsTargets, mistakeLines, report, type Result } from "./report.js";
import { subjectNamed, type Subject } from "./subjects.js";
import { sampleTruths, type Truth } from "./truth.js";

const DEFAULT_CORPORA = ["query-core", "trpc"];

const HELP = `Usage: npm run eval -- uses [CORPUS|FOLDER...] [options]

Scores "amk uses" against the compiler. A folder is the root of a git repository, and its path needs a slash in it.
The corpora default to ${DEFAULT_CORPORA.join(", ")}.

  --count N        Sample N symbols of each kind (default 100)
  --seed N         Choose another sample (default 1)
  --language NAME  A folder's language, if its manifest does not show it
  --mistakes       Print each line that amk got wrong or missed
  --no-peer        Leave codegraph out
  --no-tokens      Do not count tokens, which takes a process for each field`;

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      count: { type: "string", default: "100" },
      seed: { type: "string", default: "1" },
      language: { type: "string" },
      mistakes: { type: "boolean" },
      "no-peer": { type: "boolean" },
      "no-tokens": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  if (!/^[1-9]\d*$/.test(values.count)) {
    throw new AmkError("bad_count", `--count takes a positive whole number, not "${values.count}".`, {
      hint: "Try --count 100.",
      kind: "usage",
    });
  }
  const language = values.language === undefined ? undefined : languageNamed(values.language);

  const results: Result[] = [];
  for (const argument of positionals.length > 0 ? positionals : DEFAULT_CORPORA) {
    const subject = await subjectNamed(argument, language);
    const truths = sampleTruths(await askCompiler(subject), Number(values.count), values.seed);
    const result = await measure(subject, truths, { peer: !values["no-peer"], tokens: !values["no-tokens"] });
    if (values.mistakes) console.log(mistakeLines(result).join("\n"));
    results.push(result);
  }
  console.log(report(results));
  return results.every(meetsTargets);
}

function measure(subject: Subject, truths: Truth[], wanted: { peer: boolean; tokens: boolean }) {
  return withScratchFolder(async (folder): Promise<Result> => {
    const root = checkOutForAmk(subject, folder);
    const fields = truths.filter(({ kind }) => kind === "field");
    return {
      subject,
      amk: await askAmk(root, truths),
      grep: truths.map((truth) => askGrep(root, truth)),
      codegraph: wanted.peer ? await askCodegraph(subject, folder, truths) : undefined,
      tokens: wanted.tokens ? countTokens(root, folder, fields) : undefined,
    };
  });
}

function countTokens(root: string, folder: string, fields: readonly Truth[]) {
  const tokenizer = getEncoding("o200k_base");
  const total = (textOf: (field: Truth) => string) =>
    fields.reduce((sum, field) => sum + tokenizer.encode(textOf(field), "all").length, 0);
  return {
    fields: fields.length,
    amk: total((field) => amkText(root, folder, field)),
    grep: total((field) => grepText(root, field)),
  };
}
