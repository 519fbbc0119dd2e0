import { parseArgs } from "node:util";
import { formatTable } from "../support/table.js";
import { CORPORA, corpusNamed } from "./catalog.js";
import { fetchCorpus } from "./fetch.js";

const HELP = `Usage: npm run eval -- corpora [CORPUS...]

Fetches each corpus and prints where it is. With no corpus, lists them all.`;

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { help: { type: "boolean" } },
  });

  if (values.help) {
    console.log(HELP);
  } else if (positionals.length === 0) {
    const rows = CORPORA.map((c) => [c.name, c.language, c.registry, `${c.package} ${c.version}`]);
    console.log(formatTable(["Corpus", "Language", "Registry", "Package"], rows));
  } else {
    for (const corpus of positionals.map(corpusNamed)) console.log(await fetchCorpus(corpus));
  }
  return true;
}
