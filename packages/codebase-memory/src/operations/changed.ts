import { counted, listed, page, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import type { Changed, ChangedFile, ChangedSymbol } from "../features/changes/changed.js";
import { dependentLine, dependentLines, depthField, routeLines, sizeOf, testLines } from "./impact.js";
import { indent, notes } from "./shared.js";

export const changed = defineOperation({
  name: "changed",
  description: "The symbols that the diff touches, what depends on them, and the tests to run.",
  effect: "read",
  input: {
    base: v.optional(field.text("Compare with where HEAD left this revision; by default, with HEAD")),
    depth: depthField,
    ...field.paging(30),
  },
  run: (memory: CodebaseMemory, options) => memory.changed(options),
  render(found, { offset, limit }) {
    const { files, impact: reach } = found;
    if (files.total === 0)
      return [`Nothing differs from ${baseOf(found)}.`, ...notes(found.limits)].join("\n");
    return [
      `${counted(found.total, "symbol")} in ${counted(files.total, "changed file")}, against ${baseOf(found)}`,
      ...(found.items.length > 0
        ? renderPage(found, changeLine, { offset, maxBytes: 5_000 }).map(indent)
        : []),
      ...(offset === 0 ? fileChangeLines(found, Math.ceil(limit / 3)) : []),
      `Impact: ${sizeOf(reach)}`,
      ...(reach.items.length > 0 ? dependentLines(reach, (each) => dependentLine(each), offset) : []),
      ...routeLines(reach.routes, offset),
      ...testLines("Tests to run", reach.tests, offset),
      ...notes(found.limits),
    ].join("\n");
  },
});

function baseOf({ repositories }: Changed): string {
  const bases = repositories.map(({ path, commit }) => {
    const base = commit?.slice(0, 10) ?? "nothing (there are no commits yet)";
    return path === "" ? base : `${base} in ${path}`;
  });
  return listed(bases, 5);
}

function changeLine(symbol: ChangedSymbol): string {
  const { path, line, kind, qualifiedName, change, callers } = symbol;
  const isNameGone = change === "removed" || change === "renamed";
  const stale = isNameGone ? callers.items.find(({ relation }) => relation === "name") : undefined;
  const remarks = [
    ...earlierForm(symbol),
    ...(stale
      ? [
          `${stale.path}:${stale.line} still ${kind === "function" || kind === "method" ? "calls" : "uses"} that name`,
        ]
      : []),
  ];
  return `${path}:${line}  ${change} ${kind} ${qualifiedName}${remarks.length > 0 ? `  (${remarks.join("; ")})` : ""}`;
}

function earlierForm({ was, qualifiedName, path }: ChangedSymbol): string[] {
  if (!was) return [];
  if (was.qualifiedName !== qualifiedName) return [`was ${was.qualifiedName}`];
  return [was.path === path ? `was ${was.signature}` : `was in ${was.path}`];
}

/** The changes that no row of a symbol shows. */
function fileChangeLines({ files, items, total }: Changed, room: number): string[] {
  const withSymbols = new Set(items.map(({ path }) => path));
  const isTold = ({ path, status, topLevel }: ChangedFile) =>
    (status === "added" || (status === "modified" && !topLevel)) &&
    (withSymbols.has(path) || total > items.length);
  const row = ({ path, status, was, topLevel }: ChangedFile) =>
    `${path}  ${status}${was ? ` from ${was}` : ""}${topLevel && status === "modified" ? " at its top level" : ""}`;

  const { items: shown, total: untold } = page(
    files.items.filter((file) => !isTold(file)),
    { limit: room },
  );
  const more = untold - shown.length + files.total - files.items.length;
  return [...shown.map(row), ...(more > 0 ? [`… ${counted(more, "more file")}: raise --limit`] : [])].map(
    indent,
  );
}
