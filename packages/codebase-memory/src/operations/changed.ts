import { counted, page, renderPage, type Page } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import type { Changed } from "../features/changes/changed.js";
import {
  baseOf,
  changeLine,
  commandLine,
  fileChangeRows,
  leftoverRow,
  summaryLine,
  testsTitle,
  uncheckedLines,
  weakLeftoverLines,
} from "./changed-rows.js";
import { shortAnswer } from "./changed-short.js";
import { companionLines } from "./companions.js";
import { dependentLine, dependentLines, depthField, routeLines, sizeOf, testRows } from "./impact.js";
import { omissionLines } from "./omissions.js";
import { indent, lowerBoundLine, mentionLine, notes, sideSection } from "./shared.js";

const DEFAULT_LIMIT = 30;
const MAX_COMMAND_LENGTH = 3_000;

export const changed = defineOperation({
  name: "changed",
  description:
    "The tests to run for a diff and their command, what still uses a name that it removed, and its dependents.",
  effect: "read",
  input: {
    base: v.optional(field.text("Compare with where HEAD left this revision; by default, with HEAD")),
    tests: field.flag("Only the test files to run, one a line"),
    parts: field.flag("With --json, also what each changed folder, file and symbol reaches"),
    depth: depthField,
    ...field.paging(DEFAULT_LIMIT),
    limit: v.optional(field.integer("Most rows of each list; by default, what fits 600 tokens")),
  },
  run: (memory: CodebaseMemory, { tests, limit, ...options }, { cwd }) =>
    // A script that is given only some of the tests would not notice.
    memory.changed({ ...options, cwd, limit: limit ?? (tests ? undefined : DEFAULT_LIMIT) }),
  render(found, { tests, offset, limit }) {
    if (tests) return found.impact.tests.items.map(({ path }) => path).join("\n");
    if (found.files.total === 0)
      return [`Nothing differs from ${baseOf(found)}.`, ...notes(found.limits)].join("\n");
    const isPaged = limit !== undefined || offset > 0;
    return (isPaged ? pagedAnswer(found, offset, limit ?? DEFAULT_LIMIT) : shortAnswer(found)).join("\n");
  },
});

function pagedAnswer(found: Changed, offset: number, limit: number): string[] {
  const rowsOf = <Item>(list: Page<Item>, row: (item: Item) => string, maxBytes: number) =>
    list.items.length > 0 ? renderPage(list, row, { offset, maxBytes }) : [];
  const { impact: reach } = found;
  return [
    testsTitle(found),
    ...rowsOf(found.commands, (each) => commandLine(each, MAX_COMMAND_LENGTH), 4 * MAX_COMMAND_LENGTH).map(
      indent,
    ),
    ...(offset === 0 ? uncheckedLines(found) : []),
    ...testRows(reach.tests, offset),
    ...rowsOf(found.leftovers, leftoverRow(found), 4_000),
    ...weakLeftoverLines(found),
    ...(offset === 0 ? [...omissionLines(found, limit), ...companionLines(found.companions)] : []),
    summaryLine(found),
    ...rowsOf(found, changeLine, 5_000).map(indent),
    ...(offset === 0 ? fileChangeLines(found, Math.ceil(limit / 3)) : []),
    `Impact: ${sizeOf(reach)}`,
    ...(reach.items.length > 0 ? dependentLines(reach, (each) => dependentLine(each), offset) : []),
    ...routeLines(reach.routes, offset),
    ...sideSection("Mentions", found.mentions, mentionLine, offset, Math.ceil(limit / 8)),
    ...lowerBoundLine(found.limits),
  ];
}

function fileChangeLines(found: Changed, room: number): string[] {
  const { items, total } = fileChangeRows(found);
  const shown = page(items, { limit: room }).items;
  const more = total - shown.length;
  return [...shown, ...(more > 0 ? [`… ${counted(more, "more file")}: raise --limit`] : [])].map(indent);
}
