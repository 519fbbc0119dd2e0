import { clip, counted, oneLine, renderPage, type Page } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import type { CheckedCitation } from "../features/cite/cite.js";
import { DEFAULT_DRIFT_BUILDS } from "../features/defaults.js";
import type { Build, FolderChange, Size } from "../features/drift.js";
import type { CodeSymbol } from "../model/symbols.js";
import { countList, heading, indent, kindField, moduleField, notes } from "./shared.js";

export const orphans = defineOperation({
  name: "orphans",
  description: "Symbols for which no use was found. Leads to look into, never a list to delete.",
  effect: "read",
  input: {
    kind: kindField,
    module: moduleField,
    exported: field.flag("Judge exported symbols too"),
    ...field.paging(30),
  },
  run: (memory: CodebaseMemory, options, { cwd }) => memory.orphans({ ...options, cwd }),
  render(found, { offset }) {
    const row = (symbol: CodeSymbol) =>
      `${heading(symbol)}  (${counted(symbol.endLine - symbol.line + 1, "line")}${symbol.exported ? ", public" : ""})`;
    const allowed = countList(found.allowed, Infinity);
    return [
      ...(found.total === 0
        ? ["No leads."]
        : renderPage(found, row, { offset, narrow: "narrow with --module or --kind" })),
      ...(allowed
        ? [
            `Left out, though no use was traced: ${allowed}.${found.allowed.exported ? " --exported judges exports too." : ""}`,
          ]
        : []),
      ...notes(found.limits),
      ...(found.total > 0
        ? [
            "These are leads, not a list to delete: computed names, conventions and other projects are not seen.",
          ]
        : []),
    ].join("\n");
  },
});

export const drift = defineOperation({
  name: "drift",
  description: "What grew and what shrank over the latest builds of the index.",
  effect: "read",
  input: {
    last: v.optional(field.integer("How many builds to cover"), DEFAULT_DRIFT_BUILDS),
    ...field.paging(10),
  },
  run: (memory: CodebaseMemory, options) => memory.drift(options),
  render(found, { offset }) {
    if (found.total === 0)
      return "No build is on record: there is no source file, or .agent/memory/history cannot be written.";
    const folders = (title: string, list: Page<FolderChange>) => {
      const rows = renderPage(list, (each) => `${each.path || "."}/  ${changeIn(each)}`, {
        offset,
        maxBytes: 3_000,
      });
      return list.items.length > 0 ? [`${title}:`, ...rows.map(indent)] : [];
    };
    return [
      found.since === null
        ? "There is one build so far, and so nothing to compare."
        : `Since ${timeOf(found.since)}: ${changeIn(found.change)}`,
      ...folders("Grew", found.grew),
      ...folders("Shrank", found.shrank),
      "Builds:",
      ...renderPage(found, buildLine, { offset }).map(indent),
    ].join("\n");
  },
});

const UNITS = [
  ["lines", "line"],
  ["symbols", "symbol"],
  ["files", "file"],
] as const;

function changeIn(change: Size): string {
  const parts = UNITS.filter(([key]) => change[key] !== 0).map(
    ([key, unit]) => `${change[key] > 0 ? "+" : "-"}${counted(Math.abs(change[key]), unit)}`,
  );
  return parts.join(", ") || "the same totals";
}

function buildLine(build: Build): string {
  const totals = UNITS.map(([key, unit]) => counted(build[key], unit)).join(", ");
  return `${timeOf(build.at)}  ${totals}${build.change ? `  (${changeIn(build.change)})` : ""}`;
}

function timeOf(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 16)}Z`;
}

export const cite = defineOperation({
  name: "cite",
  description:
    "Check each path:line, path and symbol that an answer or a document cites, and the commands, versions and variables in an AGENTS.md. Fails on a wrong one.",
  effect: "read",
  input: {
    file: v.optional(
      field.text(
        "The document, or a folder for its instruction files; on the command line, standard input by default",
      ),
    ),
    text: v.optional(v.pipe(v.string(), v.description("The text to check, in place of a file"))),
    instructions: v.optional(
      v.pipe(v.boolean(), v.description("Read it as an instruction file (default: by its name)")),
    ),
    ...field.paging(40),
  },
  positionals: ["file"],
  document: { path: "file", text: "text" },
  run: (memory: CodebaseMemory, request, { cwd }) => memory.cite({ ...request, cwd }),
  ok: ({ wrong }) => wrong === 0,
  render({ items, total, right, wrong, unchecked }, { file: document, offset }) {
    if (total === 0) return "Nothing is cited. Places read as path:line, and symbols are in backticks.";
    const row = ({ citation, file = document, line, status, detail, suggestions }: CheckedCitation) => {
      const advice = suggestions.length > 0 ? `. Try: ${suggestions.join("; ")}` : "";
      return `${file === undefined ? "line " : `${file}:`}${line}  ${clip(oneLine(citation), 200)}  ${status}: ${detail}${advice}`;
    };
    const doubtful = { items: items.filter(({ status }) => status !== "right"), total: wrong + unchecked };
    return [
      ...renderPage(doubtful, row, { offset }),
      `${counted(total, "citation")}: ${right} right, ${wrong} wrong, ${unchecked} unchecked`,
    ].join("\n");
  },
});
