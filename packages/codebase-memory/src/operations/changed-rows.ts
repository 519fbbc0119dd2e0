// The lines that both forms of the answer of `changed` are made of.
import { clip, counted, listed, withoutCell, type Page } from "@amk/core/output";
import type { Changed, ChangedFile, ChangedSymbol } from "../features/changes/changed.js";
import type { Leftover } from "../features/changes/leftovers.js";
import type { TestCommand } from "../features/changes/test-commands.js";
import { uniqueBy } from "../model/lists.js";
import { browserSuiteLines } from "./impact.js";
import { indent, kindWord } from "./shared.js";

export function baseOf({ repositories }: Changed): string {
  const bases = repositories.map(({ path, commit }) => {
    const base = commit?.slice(0, 10) ?? "nothing (there are no commits yet)";
    return path === "" ? base : `${base} in ${path}`;
  });
  return listed(bases, 5);
}

export function summaryLine(found: Changed): string {
  const { total, files } = found;
  return `${counted(total, "symbol")} in ${counted(files.total, "changed file")}, against ${baseOf(found)}`;
}

export function testsTitle({ impact: { tests } }: Changed): string {
  return `Tests to run: ${tests.total === 0 ? "none known" : counted(tests.total, "file")}`;
}

export function commandLine({ command, files, wider, nearest }: TestCommand, maxLength: number): string {
  if (!wider || command.length <= maxLength) return command;
  const all = `${wider}  # runs all ${files}, and more; --tests lists them`;
  return nearest ? `${nearest.command}  # the nearest ${nearest.files} of ${files}\n${all}` : all;
}

/** What the commands leave unchecked. */
export function uncheckedLines({ withoutCommand, withoutTests, browserSuites }: Changed): string[] {
  const line = ({ items, total }: Page<string>, say: (paths: string) => string) =>
    total > 0 ? [indent(say(listed(items, 2, total)))] : [];
  return [
    ...line(withoutCommand, (paths) => `No runner is known for ${paths}`),
    ...line(withoutTests, (paths) => `Cannot tell which tests, if any, reach ${paths}`),
    ...browserSuiteLines(browserSuites),
  ];
}

/** The first row for each name that is gone has a title above it. */
export function leftoverRow({ leftovers }: Changed): (each: Changed["leftovers"]["items"][number]) => string {
  const titleOf = ({ was, now }: Leftover) =>
    was.tag
      ? `${was.tag}, which was a name of ${was.qualifiedName}`
      : `${was.qualifiedName}, which ${now ? `is now ${now.qualifiedName}` : "was removed"}`;
  const openers = new Set(uniqueBy(leftovers.items, titleOf));
  return (each) =>
    (openers.has(each) ? `May still use ${titleOf(each)}:\n` : "") +
    indent(`${each.path}:${each.line}  ${clip(each.text, 80)}`);
}

export function weakLeftoverLines({ leftovers, weakLeftovers }: Changed): string[] {
  const others = `${counted(weakLeftovers, leftovers.total > 0 ? "other line" : "line")} with a name that is gone`;
  return weakLeftovers > 0
    ? [`Not listed: ${others}, on weak evidence ("amk uses NAME --text" lists them)`]
    : [];
}

export function changeLine(symbol: ChangedSymbol): string {
  const { path, line, kind, qualifiedName, change } = symbol;
  const earlier = earlierForm(symbol);
  return `${path}:${line}  ${change} ${kindWord({ kind, path, line })} ${qualifiedName}${earlier ? `  (was ${earlier})` : ""}`;
}

function earlierForm({ was, qualifiedName, path }: ChangedSymbol): string | undefined {
  if (was?.qualifiedName !== qualifiedName) return was?.qualifiedName;
  return was.path === withoutCell(path) ? was.signature : `in ${was.path}`;
}

/** The changes that no row of a symbol shows. */
export function fileChangeRows({ files, items, total }: Changed): Page<string> {
  const withSymbols = new Set(items.map(({ path }) => path));
  const isTold = ({ path, status, topLevel }: ChangedFile) =>
    (status === "added" || (status === "modified" && !topLevel)) &&
    (withSymbols.has(path) || total > items.length);
  const row = ({ path, status, was, topLevel }: ChangedFile) =>
    `${path}  ${status}${was ? ` from ${was}` : ""}${topLevel && status === "modified" ? " at its top level" : ""}`;
  const rows = files.items.filter((file) => !isTold(file)).map(row);
  return { items: rows, total: rows.length + files.total - files.items.length };
}
