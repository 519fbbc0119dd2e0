import { spawnSync } from "node:child_process";
import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openCodebaseMemory, type CodebaseMemory } from "@amk/codebase-memory";
import { AmkError } from "@amk/core";
import { isInstructionFile } from "@amk/core/guidance";
import * as v from "valibot";
import { git } from "../corpora/fetch.js";
import { formatTable, formatVerdict } from "../support/table.js";
import { KINDS, plant, type Kind } from "./plant.js";

const TARGET = 0.9;
const HALVES = ["developed on", "held back"] as const;

/** Each finding is `file:line citation`. */
const LabelsSchema = v.object({
  repository: v.string(),
  commit: v.string(),
  half: v.picklist(HALVES),
  real: v.array(v.string()),
  /** These were once findings. Each has the reason why the document is right. */
  false: v.record(v.string(), v.string()),
});

const LABELS = v.parse(
  v.array(LabelsSchema),
  JSON.parse(readFileSync(new URL("../../data/instructions.json", import.meta.url), "utf8")),
);

const HELP = `Usage: npm run eval -- instructions [--misses] FOLDER...

Compares what "amk cite ." calls wrong with labels, and prints each finding that is false or has no label. Then it
plants false claims in the same files. --misses prints those that are not found. Each folder is a clone of one of
these, with its history, checked out at that commit:

${LABELS.map(({ repository, commit }) => `  ${repository} at ${commit}`).join("\n")}`;

interface Count {
  half: (typeof HALVES)[number];
  measure: Kind | "real";
  isHit: boolean;
}

export async function run(args: string[]): Promise<boolean> {
  const options = { help: { type: "boolean" }, misses: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  if (positionals.length === 0)
    throw new AmkError("bad_usage", "Name a folder.", { hint: HELP, kind: "usage" });

  const counts: Count[] = [];
  for (const folder of positionals) {
    const root = realpathSync(folder);
    const head = git(root, "rev-parse", "HEAD");
    const labels = LABELS.find(({ commit }) => head.startsWith(commit));
    if (!labels)
      throw new AmkError("bad_usage", `${folder} is at no labelled commit.`, { hint: HELP, kind: "usage" });

    const memory = await openCodebaseMemory({ root });
    try {
      const { items } = await memory.cite({ file: root, limit: 10_000 });
      for (const { file, line, citation, detail } of items.filter(({ status }) => status === "wrong")) {
        const finding = `${file}:${line} ${citation}`;
        const isHit = labels.real.includes(finding);
        if (!isHit)
          console.log(`${labels.repository} ${finding} (${detail}): ${labels.false[finding] ?? "no label"}`);
        counts.push({ half: labels.half, measure: "real", isHit });
      }
      for await (const { kind, isHit, where } of plantedIn(root, memory)) {
        if (!isHit && values.misses) console.log(`missed ${kind}: ${labels.repository} ${where}`);
        counts.push({ half: labels.half, measure: kind, isHit });
      }
    } finally {
      await memory.close();
    }
  }

  const row = (title: string, measures: readonly Count["measure"][]) => [
    title,
    ...HALVES.map((half) => {
      const own = counts.filter((each) => each.half === half && measures.includes(each.measure));
      return `${own.filter(({ isHit }) => isHit).length} of ${own.length}`;
    }),
  ];
  const planted = KINDS.map((kind) => row(`  ${kind}`, [kind]));
  console.log(
    formatTable(
      ["", ...HALVES],
      [row("Findings that are real", ["real"]), row("Planted claims found", KINDS), ...planted],
    ),
  );
  const findings = counts.filter(({ measure }) => measure === "real");
  const isMet = findings.filter(({ isHit }) => isHit).length >= TARGET * findings.length;
  console.log(`At least ${TARGET * 100}% real: ${formatVerdict(isMet)}`);
  return isMet;
}

async function* plantedIn(root: string, memory: CodebaseMemory) {
  const files = git(root, "ls-files").split("\n");
  const spells = (word: string) =>
    spawnSync("git", ["grep", "-qwF", word, "--", ":!*.md", ":!*.mdc", ":!*.mdx"], { cwd: root }).status ===
    0;
  // Several hosts' files are often copies of one text.
  const documents = new Map(
    files
      .filter((file) => isInstructionFile(file) && lstatSync(join(root, file)).isFile())
      .map((file) => [readFileSync(join(root, file), "utf8"), file]),
  );
  for (const [original, file] of documents) {
    const { text, lines } = plant(original, { files, spells });
    if (lines.size === 0) continue;
    const { items } = await memory.cite({ file: join(root, file), text, limit: 10_000 });
    for (const [line, kind] of lines) {
      const was = original.split("\n")[line - 1] ?? "";
      const isHit = items.some(
        (item) => item.status === "wrong" && item.line === line && !was.includes(item.citation),
      );
      yield { kind, isHit, where: `${file}:${line} ${text.split("\n")[line - 1]?.slice(0, 150)}` };
    }
  }
}
