import { parseArgs } from "node:util";
import { formatTable, formatVerdict } from "../support/table.js";
import { meetsTargets, scoreNewerFacts } from "./newer-facts.js";

const HELP = `Usage: npm run eval -- newer-facts

Remembers the model-labelled pairs of evals/data/fact-pairs.json in one store, and asks for each. The newer fact must
come first in 90% of the pairs, and at most 2% of the unrelated pairs may be marked. It then does the same with
fact-pairs-later.json.`;

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({ args, options: { help: { type: "boolean" } } });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const scored = (name: string) => scoreNewerFacts(new URL(`../../data/${name}.json`, import.meta.url));
  const results = [
    ...(await scored("fact-pairs")),
    ...(await scored("fact-pairs-later")).map((result) => ({ ...result, half: "written later" })),
  ];
  for (const { half, misses } of results) for (const miss of misses) console.log(`${half}: ${miss}`);
  const rows = results.map((result) => [
    result.half,
    ...[result.newerFirst, result.newerOnTop, result.olderMarked].map(
      (count) => `${count} of ${result.pairs}`,
    ),
    `${result.wronglyMarked} of ${result.unrelated}`,
    formatVerdict(meetsTargets(result)),
  ]);
  console.log(
    formatTable(
      ["Half", "Newer first", "Newer is the top hit", "Older marked", "Unrelated marked", "Targets"],
      rows,
    ),
  );
  return results.every(meetsTargets);
}
