import { clip, counted, listed, page, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import type { Changed, ChangedFile, ChangedSymbol } from "../features/changes/changed.js";
import type { Leftover } from "../features/changes/leftovers.js";
import { uniqueBy } from "../model/lists.js";
import { dependentLine, dependentLines, depthField, routeLines, sizeOf, testLines } from "./impact.js";
import { indent, lowerBoundLine, mentionLine, notes, sideSection } from "./shared.js";

export const changed = defineOperation({
  name: "changed",
  description:
    "What still uses a name that the diff removed, the symbols that it touches, their dependents, and the tests to run.",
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
      ...leftoverLines(found, offset),
      `${counted(found.total, "symbol")} in ${counted(files.total, "changed file")}, against ${baseOf(found)}`,
      ...(found.items.length > 0
        ? renderPage(found, changeLine, { offset, maxBytes: 5_000 }).map(indent)
        : []),
      ...(offset === 0 ? fileChangeLines(found, Math.ceil(limit / 3)) : []),
      `Impact: ${sizeOf(reach)}`,
      ...(reach.items.length > 0 ? dependentLines(reach, (each) => dependentLine(each), offset) : []),
      ...routeLines(reach.routes, offset),
      ...testLines("Tests to run", reach.tests, offset),
      ...sideSection("Mentions", found.mentions, mentionLine, offset, Math.ceil(limit / 8)),
      ...lowerBoundLine(found.limits),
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

function leftoverLines({ leftovers, weakLeftovers }: Changed, offset: number): string[] {
  const titleOf = ({ was, now }: Leftover) =>
    was.tag
      ? `${was.tag}, which was a name of ${was.qualifiedName}`
      : `${was.qualifiedName}, which ${now ? `is now ${now.qualifiedName}` : "was removed"}`;
  const openers = new Set(uniqueBy(leftovers.items, titleOf));
  const row = (each: Leftover & { text: string }) =>
    (openers.has(each) ? `May still use ${titleOf(each)}:\n` : "") +
    indent(`${each.path}:${each.line}  ${clip(each.text, 80)}`);
  const others = `${counted(weakLeftovers, leftovers.total > 0 ? "other line" : "line")} with a name that is gone`;
  return [
    ...(leftovers.items.length > 0 ? renderPage(leftovers, row, { offset, maxBytes: 4_000 }) : []),
    ...(weakLeftovers > 0
      ? [`Not listed: ${others}, on weak evidence ("amk uses NAME --text" lists them)`]
      : []),
  ];
}

function changeLine(symbol: ChangedSymbol): string {
  const { path, line, kind, qualifiedName, change } = symbol;
  const earlier = earlierForm(symbol);
  return `${path}:${line}  ${change} ${kind} ${qualifiedName}${earlier ? `  (was ${earlier})` : ""}`;
}

function earlierForm({ was, qualifiedName, path }: ChangedSymbol): string | undefined {
  if (was?.qualifiedName !== qualifiedName) return was?.qualifiedName;
  return was.path === path ? was.signature : `in ${was.path}`;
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
