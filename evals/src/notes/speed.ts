import { join } from "node:path";
import { parseArgs } from "node:util";
import { corpusNamed } from "../corpora/catalog.js";
import { copyCorpus } from "../corpora/fetch.js";
import { measure } from "../speed/process.js";
import { withScratchFolder } from "../support/cache.js";
import { execute, type Command } from "../support/execute.js";
import { percentile } from "../support/percentile.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { AGENTLORE_VERSION, setUpAgentlore } from "../tools/agentlore.js";
import { setUpAmk } from "../tools/amk.js";
import { anchorsIn, writeNotes, type Anchored } from "./generate.js";

const HELP = `Usage: npm run eval -- notes-speed [options]

Times the gate, a search and a brief on django with a warm index, each as a new process.

  --notes N      How many notes; repeat for several (default 1000 and 10000)
  --no-peer      Leave agentlore out`;

const TARGET = { notes: 1_000, seconds: 1 };
const RUNS = 5;

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: {
      notes: { type: "string", multiple: true },
      "no-peer": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  return withScratchFolder(async (folder) => {
    const corpus = corpusNamed("django");
    const { root, index } = await setUpAmk(corpus, folder);
    const amk = (...words: string[]): Command => ({ ...index, args: [index.args[0] ?? "", ...words] });
    const symbols = anchorsIn(execute(amk("graph", "--json")));

    const rows: string[][] = [];
    let isMet = true;
    for (const count of values.notes?.map(Number) ?? [TARGET.notes, 10_000]) {
      const anchors = Array.from({ length: count }, (_, at) => symbols[at % symbols.length]).flatMap(
        (each) => each ?? [],
      );
      writeNotes(root, anchors);
      execute(amk("notes", "compile"));
      const passed = execute(amk("notes", "check"));
      if (!passed.includes(`Passed: ${formatCount(count)} notes with ${formatCount(count)} live`))
        throw new Error(passed);

      const check = await medianSeconds(amk("notes", "check"));
      const search = await medianSeconds(amk("notes", "search", "cache key for a database connection"));
      const brief = await medianSeconds(amk("brief", "Close the database connection after a cache error"));
      const peer = values["no-peer"] || count > TARGET.notes ? undefined : await timePeer(anchors);
      const hasTarget = count === TARGET.notes;
      if (hasTarget) isMet = check <= TARGET.seconds;
      const times = [check, peer, search, brief].map((seconds) =>
        seconds === undefined ? "" : `${seconds.toFixed(2)} s`,
      );
      rows.push([formatCount(count), ...times, hasTarget ? `check ≤ 1 s: ${formatVerdict(isMet)}` : ""]);
    }
    console.log(
      formatTable(
        ["Notes", "check", `agentlore ${AGENTLORE_VERSION} check`, "search", "brief", "Target"],
        rows,
      ),
    );
    return isMet;

    async function timePeer(anchors: readonly Anchored[]): Promise<number> {
      const copy = join(folder, `agentlore-${anchors.length}`);
      await copyCorpus(corpus, copy);
      return medianSeconds(
        (
          await setUpAgentlore(
            copy,
            anchors.map(({ path }) => path),
            index.env ?? {},
          )
        ).check,
      );
    }
  });
}

async function medianSeconds(command: Command): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push((await measure(command)).seconds);
  return percentile(times, 0.5);
}
