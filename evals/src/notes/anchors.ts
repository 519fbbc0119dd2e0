import { join } from "node:path";
import { parseArgs } from "node:util";
import { openCodebaseMemory } from "@amk/codebase-memory";
import { AmkError } from "@amk/core";
import { openDurableMemory } from "@amk/durable-memory";
import { corpusNamed, type Corpus } from "../corpora/catalog.js";
import { copyCorpus, git } from "../corpora/fetch.js";
import { withScratchFolder } from "../support/cache.js";
import { formatTable, formatVerdict } from "../support/table.js";
import { AGENTLORE_VERSION, setUpAgentlore } from "../tools/agentlore.js";
import { toolEnvironment } from "../tools/environment.js";
import { applyChanges, type Target } from "./changes.js";
import { TOOLCHAINS } from "./languages.js";
import { pickSample } from "./sample.js";

const DEFAULT_CORPORA = ["django", "rich", "rxjs", "zod"];
const MAX_FALSELY_STALE = 0.01;

const HELP = `Usage: npm run eval -- anchors [CORPUS...] [options]

Anchors notes to real symbols, then counts those that go stale: after reformatting, after editing their neighbours
too, and after one small change of meaning in each. The corpora default to ${DEFAULT_CORPORA.join(", ")}.

  --count N      Anchors in each corpus (default 125)
  --seed TEXT    Picks the symbols and the changes (default 1)
  --no-peer      Leave agentlore out`;

const STEPS = ["reformatted", "neighbours", "changed"] as const;
type Counts = Record<(typeof STEPS)[number], number>;

interface Result {
  corpus: string;
  anchored: Target[];
  amk: Counts;
  agentlore: Counts;
}

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      count: { type: "string", default: "125" },
      seed: { type: "string", default: "1" },
      "no-peer": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const options = { count: Number(values.count), seed: values.seed, withPeer: !values["no-peer"] };
  const results: Result[] = [];
  for (const corpus of (positionals.length > 0 ? positionals : DEFAULT_CORPORA).map(corpusNamed)) {
    results.push(await withScratchFolder((folder) => measure(corpus, folder, options)));
  }
  return report(results, options.withPeer);
}

async function measure(
  corpus: Corpus,
  folder: string,
  options: { count: number; seed: string; withPeer: boolean },
): Promise<Result> {
  const toolchain = TOOLCHAINS[corpus.language];
  if (!toolchain || !(options.count > 0))
    throw new AmkError("bad_usage", "Name Python or TypeScript corpora, and a count above 0.", {
      hint: HELP,
      kind: "usage",
    });
  const root = join(folder, corpus.name);
  await copyCorpus(corpus, root);
  const sources = git(root, "ls-files", "-z")
    .split("\0")
    .filter((path) => toolchain.isSource(path));
  const { anchored, neighbours } = pickSample(
    toolchain.definitionsIn(root, sources),
    options.count,
    options.seed,
  );
  const paths = anchored.map(({ path }) => path);

  const code = await openCodebaseMemory({ root });
  try {
    const notes = await openDurableMemory({ root, home: join(folder, "home"), codeGraph: code.codeGraph });
    const { id } = await notes.add({ kind: "decision", title: "Anchors", anchors: anchored.map(anchorOf) });
    const peer = options.withPeer ? await setUpAgentlore(root, paths, toolEnvironment(folder)) : undefined;

    const edits = { reformatted: [], neighbours, changed: anchored };
    const result: Result = { corpus: corpus.name, anchored, amk: noCounts(), agentlore: noCounts() };
    for (const step of STEPS) {
      git(root, "checkout", "--quiet", "--", ".");
      applyChanges(root, edits[step]);
      if (step !== "changed") await toolchain.reformat(root, [...new Set(paths)]);

      const states = (await notes.show(id)).code;
      for (const [at, target] of anchored.entries()) {
        const isStale = states[at]?.state !== "current";
        if (isStale) result.amk[step]++;
        if (isStale && step === "neighbours")
          console.log(`Falsely stale: ${corpus.name} ${anchorOf(target)}`);
        if (!isStale && step === "changed")
          console.log(`Missed: ${corpus.name} ${anchorOf(target)} ${JSON.stringify(target.change)}`);
      }
      result.agentlore[step] = peer?.countStale() ?? 0;
    }
    return result;
  } finally {
    await code.close();
  }
}

const anchorOf = ({ path, name }: Target) => `${path}#${name}`;
const noCounts = (): Counts => ({ reformatted: 0, neighbours: 0, changed: 0 });

function report(results: readonly Result[], withPeer: boolean): boolean {
  const all: Result = {
    corpus: "All",
    anchored: results.flatMap(({ anchored }) => anchored),
    amk: noCounts(),
    agentlore: noCounts(),
  };
  const tools = withPeer ? (["amk", "agentlore"] as const) : (["amk"] as const);
  for (const result of results)
    for (const tool of tools) for (const step of STEPS) all[tool][step] += result[tool][step];

  const rows = [...results, all].flatMap((result) =>
    tools.map((tool) => {
      const share = (count: number) => `${count} (${((100 * count) / result.anchored.length).toFixed(1)}%)`;
      const name = tool === "amk" ? tool : `agentlore ${AGENTLORE_VERSION}`;
      return [
        result.corpus,
        String(result.anchored.length),
        name,
        ...STEPS.map((step) => share(result[tool][step])),
      ];
    }),
  );
  const header = [
    "Corpus",
    "Anchors",
    "Tool",
    "Stale: reformatted",
    "Stale: and neighbours edited",
    "Stale: meaning changed",
  ];
  const kinds = [...new Set(all.anchored.map(({ change }) => change.kind))].sort();
  const countOf = (kind: string) => all.anchored.filter(({ change }) => change.kind === kind).length;

  const isQuiet =
    Math.max(all.amk.reformatted, all.amk.neighbours) <= MAX_FALSELY_STALE * all.anchored.length;
  const isAlert = all.amk.changed === all.anchored.length;
  console.log(
    `${formatTable(header, rows)}\n\nChanges: ${kinds.map((kind) => `${countOf(kind)} ${kind}`).join(", ")}.`,
  );
  console.log(
    `At most 1% falsely stale: ${formatVerdict(isQuiet)}. Every change of meaning caught: ${formatVerdict(isAlert)}.`,
  );
  return isQuiet && isAlert;
}
