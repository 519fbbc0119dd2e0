import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { parseArgs } from "node:util";
import { openCodebaseMemory } from "@amk/codebase-memory";
import { AmkError } from "@amk/core";
import * as v from "valibot";
import { git } from "../corpora/fetch.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";

const TARGET = 0.9;

/** Each symbol is `path#name`. */
const LabelsSchema = v.object({
  repository: v.string(),
  commit: v.string(),
  /** Nothing that the repository builds or runs uses these. */
  unused: v.array(v.string()),
  /** These were once leads. Each has what uses it. */
  used: v.record(v.string(), v.string()),
});

const DATA = new URL("../../data/orphans/", import.meta.url);
const LABELS = readdirSync(DATA).map((name) =>
  v.parse(LabelsSchema, JSON.parse(readFileSync(new URL(name, DATA), "utf8"))),
);

const HELP = `Usage: npm run eval -- orphans FOLDER...

Compares the leads of "amk orphans --exported" with labels, and prints each that is wrong or has none. Each folder
is a clone of one of these, checked out at that commit:

${LABELS.map(({ repository, commit }) => `  ${repository} at ${commit}`).join("\n")}`;

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  if (positionals.length === 0)
    throw new AmkError("bad_usage", "Name a folder.", { hint: HELP, kind: "usage" });

  const rows: string[][] = [];
  let areMet = true;
  for (const folder of positionals) {
    const root = realpathSync(folder);
    const head = git(root, "rev-parse", "HEAD");
    const labels = LABELS.find(({ commit }) => head.startsWith(commit));
    if (!labels)
      throw new AmkError("bad_usage", `${folder} is at no labelled commit.`, { hint: HELP, kind: "usage" });

    const leads = await leadsIn(root);
    const wrong = leads.filter((lead) => !labels.unused.includes(lead));
    for (const lead of wrong) console.log(`${lead}: ${labels.used[lead] ?? "no label"}`);
    const right = leads.length - wrong.length;
    const isMet = right / leads.length >= TARGET;
    areMet &&= isMet;
    // Giving fewer leads is an easy way to be right, so the labelled ones that were lost are counted too.
    const counts = [leads.length, right, labels.unused.length - right].map(formatCount);
    rows.push([`${labels.repository} ${labels.commit}`, ...counts, formatVerdict(isMet)]);
  }
  console.log(formatTable(["Application", "Leads", "Unused", "Unused and no longer listed", "Target"], rows));
  return areMet;
}

async function leadsIn(root: string): Promise<string[]> {
  const memory = await openCodebaseMemory({ root });
  try {
    const { items } = await memory.orphans({ exported: true });
    return items.map(({ path, qualifiedName }) => `${path}#${qualifiedName}`);
  } finally {
    await memory.close();
  }
}
