import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { counted } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import type { SessionMemory } from "../memory.js";
import { EXPORT_HEADER, exportLine } from "../transfer/format.js";
import type { ImportReport } from "../transfer/import.js";
import { filters, optionalText, scope } from "./fields.js";
import { withWholeSession } from "./sessions.js";

const entries = (count: number) => counted(count, "entry", "entries");

export const exportEntries = defineOperation({
  name: "session export",
  description: "Write entries as JSON Lines, which import reads back.",
  effect: "write",
  input: { file: optionalText("A new file; without it, they are printed"), ...filters },
  positionals: ["file"],
  async run(memory: SessionMemory, { file, tag, ...conditions }, { cwd }) {
    const lines = memory.export(await withWholeSession(memory, { ...conditions, tags: tag }));
    if (file !== undefined) {
      const { saveLines } = await import("../transfer/save.js");
      const path = resolve(cwd, file);
      const hidden = existsSync(path) ? undefined : await (await import("@amk/core/git")).hideFromGit(path);
      return { file: path, hidden, total: (await saveLines(path, lines)) - 1 };
    }

    const all: string[] = [];
    for await (const line of lines) all.push(line);
    const items = all.slice(1).map((line): unknown => JSON.parse(line));
    return { ...EXPORT_HEADER, items, total: items.length };
  },
  render(result) {
    if ("items" in result) return [EXPORT_HEADER, ...result.items].map(exportLine).join("\n");
    return `Wrote ${entries(result.total)} to ${result.file}. ${result.hidden ?? "It holds private conversations."}`;
  },
});

const MAX_PROBLEMS = 10;

export const importEntries = defineOperation({
  name: "session import",
  description:
    "Read this project's past Claude Code, Codex, Copilot, Gemini and OpenCode transcripts, or an export. Safe to repeat.",
  effect: "write",
  input: {
    path: field.list(
      "A transcript, an export, another store, or a folder to search instead of the hosts' own",
    ),
    ...scope,
  },
  positionals: ["path"],
  run: (memory: SessionMemory, { path, namespace }, { cwd }) =>
    memory.import({ namespace, paths: path?.map((each) => resolve(cwd, each)) }),
  ok: ({ problems }) => problems.length === 0,
  render(report) {
    const { brokenLines, beyondCaps, problems } = report;
    return [
      describeImport(report),
      report.rules &&
        `Found ${counted(report.rules, "standing rule")} in your prompts. "amk session list --kind rule" shows them, and "amk forget ID" removes one.`,
      brokenLines > 0 && `Skipped ${counted(brokenLines, "broken line or row", "broken lines or rows")}.`,
      ...problems.slice(0, MAX_PROBLEMS).map(({ file, problem }) => `${file}: ${problem}`),
      problems.length > MAX_PROBLEMS && `… and ${counted(problems.length - MAX_PROBLEMS, "more file")}`,
      beyondCaps > 0 &&
        `"amk session prune" would remove the oldest ${counted(beyondCaps, "turn")}. ` +
          'Hooks keep an imported turn for "maxAgeDays" from now. To keep them longer, raise "maxAgeDays" or "maxTurns" under "session" in .agent/amk.json.',
    ]
      .filter(Boolean)
      .join("\n");
  },
});

function describeImport({ files, added, present, forgotten, problems }: ImportReport): string {
  const read = Object.entries(files).map(([format, count]) => counted(count, `${format} file`));
  if (read.length === 0) {
    const advice = "Found no transcripts of this project. To import one from elsewhere, name its file.";
    return problems.length > 0 ? "Nothing was imported." : advice;
  }
  const leftOut = [
    present > 0 && `${present} already stored`,
    forgotten > 0 && `${forgotten} forgotten earlier`,
  ];
  const aside = leftOut.some(Boolean) ? ` Left out: ${leftOut.filter(Boolean).join(", ")}.` : "";
  return `Added ${entries(added)} from ${read.join(", ")}.${aside}`;
}
