import { readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { openCodebaseMemory } from "@amk/codebase-memory";
import { AmkError } from "@amk/core";
import * as v from "valibot";
import { git } from "../corpora/fetch.js";
import { cached, withScratchFolder } from "../support/cache.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { COVERAGE_TOOLS, type CoverageTool } from "./coverage.js";

const HELP = `Usage: npm run eval -- tests pytest|vitest|go FOLDER [options]

Runs each test file of a repository alone under coverage. Then, for each function, compares the files that ran it
with those that amk gives. The repository's dependencies must be installed. Coverage is cached by commit.

  --pairs   Print each function's right, missed and needless test files`;

const TARGETS = { recall: 0.95, precision: 0.55 };

/** For each line inside a function, as `path:line`, the test files that ran that function. */
const TruthSchema = v.object({
  tests: v.array(v.string()),
  ranBy: v.record(v.string(), v.array(v.string())),
});
type Truth = v.InferOutput<typeof TruthSchema>;

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { pairs: { type: "boolean" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const [runner, folder] = positionals;
  const tool = Object.entries(COVERAGE_TOOLS).find(([name]) => name === runner)?.[1];
  if (!tool || folder === undefined)
    throw new AmkError("bad_usage", "Name a runner and a folder.", { hint: HELP, kind: "usage" });

  const root = realpathSync(folder);
  const commit = git(root, "rev-parse", "--short=8", "HEAD").trim();
  const stored = await cached(`test-coverage/${runner}-${commit}.json`, async (draft) =>
    writeFileSync(draft, JSON.stringify(await measure(root, tool))),
  );
  const truth = v.parse(TruthSchema, JSON.parse(readFileSync(stored, "utf8")));
  const { functions, ran, given, right } = await score(root, truth, values.pairs ?? false);

  const [recall, precision] = [right / ran, right / given];
  const isMet = recall >= TARGETS.recall && precision >= TARGETS.precision;
  const row = {
    Repository: `${basename(root)} ${commit}`,
    "Test files": formatCount(truth.tests.length),
    Functions: formatCount(functions),
    Pairs: formatCount(ran),
    Recall: recall.toFixed(3),
    Precision: precision.toFixed(3),
    "Precision of running all": (ran / functions / truth.tests.length).toFixed(3),
    Targets: formatVerdict(isMet),
  };
  console.log(formatTable(Object.keys(row), [Object.values(row)]));
  return isMet;
}

function measure(root: string, tool: CoverageTool): Promise<Truth> {
  return withScratchFolder((scratch) => {
    const truth: Truth = { tests: [], ranBy: {} };
    const tests = git(root, "ls-files", "-z").split("\0");
    for (const test of tests.filter((path) => tool.tests.test(path))) {
      const probes = tool.measure(root, test, scratch);
      if (!probes) {
        console.error(`${test} gave no coverage, and is left out.`);
        continue;
      }
      truth.tests.push(test);
      for (const { path, line, ran } of probes) {
        const ranBy = (truth.ranBy[`${path}:${line}`] ??= []);
        if (ran && ranBy.at(-1) !== test) ranBy.push(test);
      }
    }
    return truth;
  });
}

/** Tests, their helpers and examples are not the code under test. */
const UNJUDGED = /(^|\/)(tests?|__tests__|examples?|docs)\/|_test\.go$|\.(test|spec)\.\w+$/;

async function score(root: string, { tests, ranBy }: Truth, printsPairs: boolean) {
  const memory = await openCodebaseMemory({ root });
  const totals = { functions: 0, ran: 0, given: 0, right: 0 };
  try {
    const { symbols } = await memory.graph();
    const all = symbols.filter(({ kind, path }) => /^(function|method)$/.test(kind) && !UNJUDGED.test(path));
    // An edit of a nested function is an edit of the one around it.
    const outermost = all.filter(
      ({ path, qualifiedName }) =>
        !all.some((other) => other.path === path && qualifiedName.startsWith(`${other.qualifiedName}.`)),
    );
    for (const { path, line, endLine, qualifiedName } of outermost) {
      const probes = Array.from({ length: endLine - line + 1 }, (_, at) => ranBy[`${path}:${line + at}`]);
      if (probes.every((probe) => probe === undefined)) continue;
      const ran = new Set(probes.flatMap((probe) => probe ?? []));
      const found = await memory.impact(`${path}:${line}`);
      const given = found.tests.items.filter((test) => tests.includes(test.path));
      const needless = given.filter((test) => !ran.has(test.path));
      totals.functions++;
      totals.ran += ran.size;
      totals.given += given.length;
      totals.right += given.length - needless.length;

      if (!printsPairs) continue;
      const subject = `${path}:${line} ${qualifiedName}`;
      for (const test of ran)
        if (!given.some((each) => each.path === test)) console.log(`missed ${subject} ${test}`);
      for (const { path: test, relation, on, distance, certain } of given) {
        const way = `${relation} ${on} ${distance} ${certain ? "certain" : "possible"}`;
        console.log(`${ran.has(test) ? "right" : "needless"} ${subject} ${test} ${way}`);
      }
    }
  } finally {
    await memory.close();
  }
  return totals;
}
