import { counted, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CodebaseMemory, IndexReport } from "../engine/codebase-memory.js";
import type { Coverage, PathStatus } from "../features/coverage.js";
import { DEFAULT_MAP_TOKENS, MIN_MAP_TOKENS } from "../features/defaults.js";
import type { Stats } from "../features/stats.js";
import { CALLS_ARE_OFF } from "../model/gaps.js";
import { countList, indent } from "./shared.js";

export const map = defineOperation({
  name: "map",
  description:
    "An overview: stack, entry points, modules and the most depended-on symbols. Or one module in detail.",
  effect: "read",
  input: {
    module: v.optional(field.text("A folder")),
    budget: v.optional(field.integer("Most tokens to spend", MIN_MAP_TOKENS), DEFAULT_MAP_TOKENS),
  },
  positionals: ["module"],
  async run(memory: CodebaseMemory, { module, budget }, { cwd }) {
    return module === undefined ? memory.map({ budget }) : memory.shard(module, { budget, cwd });
  },
  render: ({ text }) => text,
});

export const mapWrite = defineOperation({
  name: "map write",
  description: "Write the map and its shards as Markdown under .agent/memory.",
  effect: "write",
  input: {
    share: field.flag("Let git see the files, so that the team can commit them"),
    check: field.flag("Change nothing, and exit 1 if the files are out of date"),
  },
  async run(memory: CodebaseMemory, { check, share }) {
    return { ...(await memory.writeMap({ dryRun: check, share })), checked: check };
  },
  ok: ({ checked, written, removed }) => !checked || written.length + removed.length === 0,
  render({ path, shards, written, removed, ignored, checked }) {
    const files = `${path} and ${counted(shards, "shard")}`;
    const stale = [...written, ...removed];
    if (checked && stale.length > 0)
      return ['These are out of date; "amk map write" renews them:', ...stale.slice(0, 40).map(indent)].join(
        "\n",
      );
    const outcome =
      stale.length === 0 ? "up to date" : `${written.length} written, ${removed.length} removed`;
    return `${files}: ${outcome}.${ignored ? " git ignores them until you add --share." : ""}`;
  },
});

export const index = defineOperation({
  name: "index",
  description: "Build or refresh the index. Queries do this by themselves.",
  effect: "read",
  input: {
    full: field.flag("Parse every file again"),
    calls: v.optional(field.choice("Whether to resolve calls; holds until given again", ["on", "off"])),
    check: field.flag("Change nothing, and exit 1 if the index is out of date"),
  },
  async run(memory: CodebaseMemory, { full, calls, check }) {
    return {
      ...(await memory.index({ full, dryRun: check, calls: calls && calls === "on" })),
      checked: check,
    };
  },
  ok: ({ checked, upToDate }) => !checked || upToDate,
  render(report) {
    if (report.checked && !report.upToDate) return staleness(report);
    const changes = (["added", "changed", "removed"] as const).flatMap((kind) =>
      report[kind].total > 0 ? [`${report[kind].total} ${kind}`] : [],
    );
    const headline = report.upToDate
      ? "The index is up to date."
      : `Updated the index: ${changes.join(", ") || "imports moved"}.`;
    return [headline, totals(report), ...notes(report)].join("\n");
  },
});

function staleness(report: IndexReport): string {
  const rows = (["added", "changed", "removed"] as const).flatMap((kind) => {
    const { items, total } = report[kind];
    return [
      ...items.map((path) => `${path}  ${kind}`),
      ...(total > items.length ? [`… ${total - items.length} more ${kind}`] : []),
    ];
  });
  return ['The index is out of date. "amk index", or any query, refreshes it.', ...rows].join("\n");
}

function totals({ files, lines, symbols, calls }: Stats): string {
  return [
    counted(files, "file"),
    counted(lines, "line"),
    counted(symbols, "symbol"),
    counted(calls, "traced call"),
  ].join(", ");
}

function notes({ problems, callsIndexed }: Stats): string[] {
  return [
    ...(problems > 0
      ? [`${counted(problems, "source file")} could not be read in full: see "amk coverage".`]
      : []),
    ...(callsIndexed ? [] : [`Note: ${CALLS_ARE_OFF}.`]),
  ];
}

export const stats = defineOperation({
  name: "stats",
  description: "Totals of files, lines, symbols and calls, by language.",
  effect: "read",
  input: {},
  run: (memory: CodebaseMemory) => memory.stats(),
  render(found) {
    const languages = found.languages.map(
      ({ name, files, lines, symbols }) =>
        `${name}: ${counted(files, "file")}, ${counted(lines, "line")}, ${counted(symbols, "symbol")}`,
    );
    const others = `Other calls: ${found.externalCalls} leave the project, ${found.unresolvedCalls} could not be traced`;
    return [totals(found), ...languages, ...(found.callsIndexed ? [others] : []), ...notes(found)].join("\n");
  },
});

export const coverage = defineOperation({
  name: "coverage",
  description: "What the index left out, and why. Check it before claiming that something is absent.",
  effect: "read",
  input: { paths: field.list("Files or folders to ask about"), ...field.paging(30) },
  positionals: ["paths"],
  run: (memory: CodebaseMemory, options, { cwd }) => memory.coverage({ ...options, cwd }),
  render(found, { paths, offset }) {
    const isOverview = paths === undefined || found.items.some(({ status }) => status === "folder");
    const { missingImports } = found;
    const imports = renderPage(
      missingImports,
      ({ path, line, specifier }) => `${path}:${line}  ${specifier}`,
      { offset, maxBytes: 1_000 },
    );
    return [
      ...(isOverview ? summary(found) : []),
      ...renderPage(found, statusLine, { offset, narrow: "name a folder" }),
      ...(missingImports.items.length > 0
        ? [`Imports that lead to no indexed file: ${missingImports.total}`, ...imports]
        : []),
    ].join("\n");
  },
});

function summary({ indexed, partial, skipped, excluded, unsupported, listedBy }: Coverage): string[] {
  const source = listedBy === "git" ? "" : " Listed without git, by reading .gitignore files.";
  const line = (title: string, counts: Record<string, number>) =>
    Object.keys(counts).length > 0 ? [`${title}: ${countList(counts, 8)}`] : [];
  return [
    `${counted(indexed, "source file")} indexed (${partial} around a syntax error), ${skipped} skipped.${source}`,
    ...line("Not in a parsed language", unsupported),
    ...line("Excluded by rules", excluded),
  ];
}

function statusLine({ path, status, reason, detail }: PathStatus): string {
  return `${path}  ${status}${reason ? ` (${reason})` : ""}: ${detail}`;
}
