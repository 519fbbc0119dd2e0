import { cpSync, existsSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import * as v from "valibot";
import { corpusNamed } from "../corpora/catalog.js";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { formatCount, formatTable } from "../support/table.js";
import { amkCommand, setUpAmk } from "../tools/amk.js";
import { compare, type Definition, type Difference } from "./compare.js";
import { ctagsDefinitions } from "./ctags.js";

const DEFAULT_CORPORA = ["rxjs", "flask", "gin"];

const HELP = `Usage: npm run eval -- definitions [CORPUS|FOLDER...] [options]

Compares amk's definitions with those of Universal Ctags, and counts each kind of difference.
A folder's path needs a slash in it. The corpora default to ${DEFAULT_CORPORA.join(", ")}.

  --examples N     Print N source lines for each kind of difference (default 3)`;

const GraphSchema = v.object({
  symbols: v.array(v.object({ path: v.string(), name: v.string(), line: v.number(), kind: v.string() })),
});

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { examples: { type: "string", default: "3" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  for (const subject of positionals.length > 0 ? positionals : DEFAULT_CORPORA) {
    await withScratchFolder(async (folder) => {
      const root = await copyOf(subject, folder);
      const graph = execute(amkCommand(root, folder, "graph", "--json"));
      const { symbols } = v.parse(GraphSchema, JSON.parse(graph));
      console.log(`\n## ${subject}\n\n${report(root, symbols, Number(values.examples))}`);
    });
  }
  return true;
}

async function copyOf(subject: string, folder: string): Promise<string> {
  const isFolder = subject.includes("/") && existsSync(subject);
  if (!isFolder) return (await setUpAmk(corpusNamed(subject), folder)).root;
  const root = join(folder, "amk");
  cpSync(subject, root, { recursive: true });
  return root;
}

function report(root: string, symbols: readonly Definition[], exampleCount: number): string {
  // Ctags also reads Markdown, JSON and much else that is not code.
  const extensions = new Set(symbols.map(({ path }) => extname(path)));
  const tags = ctagsDefinitions(root).filter(({ path }) => extensions.has(extname(path)));
  const { agreed, differences } = compare(symbols, tags);

  const [ours, theirs, both] = [symbols.length, tags.length, agreed].map(formatCount);
  const rows = differences.map(({ side, kind, definitions }) => [
    side,
    kind,
    formatCount(definitions.length),
  ]);
  return [
    `amk has ${ours} definitions and ctags ${theirs}. They agree on the name and line of ${both}.`,
    formatTable(["Difference", "Kind", "Count"], rows),
    ...(exampleCount > 0 ? differences.map((each) => examples(root, each, exampleCount)) : []),
  ].join("\n\n");
}

/** Taken at even steps, so that they are not all from one file. */
function examples(root: string, { side, kind, definitions }: Difference, count: number): string {
  const step = Math.ceil(definitions.length / count);
  const lines = definitions
    .filter((_, position) => position % step === 0)
    .map(({ path, line, name }) => {
      const text = readFileSync(join(root, path), "utf8").split("\n")[line - 1] ?? "";
      return `    ${path}:${line}  ${name}  |  ${text.trim().slice(0, 100)}`;
    });
  return [`${side}, ${kind}:`, ...lines].join("\n");
}
