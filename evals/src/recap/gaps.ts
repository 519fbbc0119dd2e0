import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { skill as codebase } from "@amk/codebase-memory/skill";
import { composeSkills } from "@amk/core";
import { skill as recap } from "@amk/dev-recap/skill";
import { skill as notes } from "@amk/durable-memory/skill";
import * as v from "valibot";
import { git } from "../corpora/fetch.js";
import { withScratchFolder } from "../support/cache.js";
import { formatTable } from "../support/table.js";

const HELP = `Usage: npm run eval -- recap-gaps [options]

Replays 30 commits of this repository through "amk recap gaps", and counts the leads that are labelled real.

  --until REV   The last commit to replay (default: the last that is labelled)
  --leads       Print every lead, and not only those that lack a label`;

const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));
const COMMITS = 30;

const LeadSchema = v.object({ kind: v.string(), path: v.string(), line: v.number(), text: v.string() });
const GapsSchema = v.object({ items: v.array(LeadSchema), checks: v.array(v.object({ kind: v.string() })) });
const LabelsSchema = v.object({
  until: v.string(),
  labels: v.array(v.object({ lead: v.string(), isReal: v.boolean(), why: v.string() })),
});
type Lead = v.InferOutput<typeof LeadSchema> & { commit: string };

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: { until: { type: "string" }, leads: { type: "boolean" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  const stored = readFileSync(join(CHECKOUT, "evals/data/recap-leads.json"), "utf8");
  const { until, labels } = v.parse(LabelsSchema, JSON.parse(stored));
  const verdicts = new Map(labels.map(({ lead, isReal }) => [lead, isReal]));
  const verdictOn = (lead: Lead) => verdicts.get(keyOf(lead));

  const { leads, kinds } = await withScratchFolder((folder) => replay(folder, values.until ?? until));
  for (const lead of leads.filter((each) => values.leads || verdictOn(each) === undefined))
    console.log(`${keyOf(lead)}  ${lead.text}`);

  const row = (name: string, some: readonly Lead[]) => [
    name,
    String(some.length),
    ...[true, false, undefined].map((verdict) =>
      String(some.filter((lead) => verdictOn(lead) === verdict).length),
    ),
  ];
  const rows = kinds.map((kind) =>
    row(
      kind,
      leads.filter((lead) => lead.kind === kind),
    ),
  );
  console.log(formatTable(["Kind", "Leads", "Real", "Noise", "Unlabelled"], [...rows, row("all", leads)]));
  console.log(
    `\n${COMMITS - new Set(leads.map(({ commit }) => commit)).size} of ${COMMITS} commits had no lead.`,
  );
  return leads.every((lead) => verdictOn(lead) !== undefined);
}

const keyOf = ({ commit, kind, path, line }: Lead) => `${commit.slice(0, 7)} ${kind} ${path}:${line}`;

async function replay(folder: string, until: string) {
  const commits = git(CHECKOUT, "rev-list", "--reverse", `--max-count=${COMMITS}`, until, "--")
    .trim()
    .split("\n");
  const root = join(folder, "amk");
  git(CHECKOUT, "clone", "--quiet", "--shared", "--no-checkout", ".", root);

  // Shared, so that no personal note of whoever runs this takes part.
  const kit = composeSkills({ root, skills: [recap, codebase, notes], shared: true });
  const leads: Lead[] = [];
  const kinds = new Set<string>();
  try {
    for (const commit of commits) {
      git(root, "checkout", "--quiet", "--force", commit);
      const { data } = await kit.run("recap gaps", { base: "HEAD~1", limit: 10_000 });
      const { items, checks } = v.parse(GapsSchema, data);
      leads.push(...items.map((lead) => ({ ...lead, commit })));
      for (const { kind } of checks) kinds.add(kind);
    }
  } finally {
    await kit.close();
  }
  return { leads, kinds: [...kinds] };
}
