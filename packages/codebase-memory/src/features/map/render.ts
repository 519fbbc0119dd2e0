import { clip, counted, oneLine, type Page } from "@amk/core/output";
import type { EntryPoint } from "../../languages/descriptor.js";
import { CALLS_ARE_OFF } from "../../model/gaps.js";
import type { Hub, MapModule, Survey } from "./survey.js";

/** A survey, cut down to what fits. */
export interface MapContent extends Pick<Survey, "name" | "stats" | "tools" | "repositories" | "coverage"> {
  dependencies: Page<string>;
  entryPoints: Page<EntryPoint>;
  modules: Page<MapModule>;
  hubs: Page<Hub>;
}

export function renderMap(map: MapContent): string {
  const { stats, modules } = map;
  const size = `${counted(stats.files, "source file")}, ${rounded(stats.lines)} lines, ${rounded(stats.symbols)} symbols`;
  const byPath = modules.items.toSorted((a, b) => (a.path < b.path ? -1 : 1));

  const sections = [
    [`# ${clip(oneLine(map.name), 40)}: ${size}`, ...stackLines(map)],
    section(
      "Entry points",
      map.entryPoints,
      map.entryPoints.items.map(({ path, role }) => `${path}  ${role}`),
    ),
    section("Modules (files, lines, main symbols)", modules, byPath.map(moduleLine)),
    section("Most depended on (files that use it)", { ...map.hubs, total: 0 }, map.hubs.items.map(hubLine)),
    ["## Coverage and limits", ...coverageLines(map)],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function section(title: string, { items, total }: Page<unknown>, rows: string[]): string[] {
  if (items.length === 0) return [];
  return [
    `## ${title}`,
    ...rows.map((row) => clip(row.replaceAll("\n", " "), 200)),
    ...(total > items.length ? [`… ${total - items.length} more`] : []),
  ];
}

function stackLines({ stats, tools, repositories, dependencies }: MapContent): string[] {
  const share = (lines: number) => Math.round((100 * lines) / Math.max(1, stats.lines)) || "<1";
  const languages = stats.languages.slice(0, 5).map(({ name, lines }) => `${name} ${share(lines)}%`);
  const stack = [languages, tools.slice(0, 8)]
    .filter((part) => part.length > 0)
    .map((part) => part.join(", "));
  const more = dependencies.total - dependencies.items.length;
  const used = dependencies.items.map((name) => clip(oneLine(name), 60)).join(", ");
  return [
    ...(stack.length > 0 ? [`Stack: ${stack.join("; ")}`] : []),
    ...(repositories.length > 0 ? [clip(oneLine(`Repositories: ${repositories.join(", ")}`), 150)] : []),
    ...(used ? [`Depends on: ${used}${more > 0 ? ` and ${more} more` : ""}`] : []),
  ];
}

function moduleLine({ path, files, lines, symbols }: MapModule): string {
  return `${path || "."}/  ${files}, ${rounded(lines)}  ${symbols.join(", ")}`.trimEnd();
}

function hubLine({ path, line, qualifiedName, dependents }: Hub): string {
  return `${path}:${line}  ${qualifiedName} (${dependents})`;
}

function coverageLines({ stats, coverage }: MapContent): string[] {
  const others = Object.entries(coverage.unsupported);
  const commonest = others.slice(0, 3).map(([extension]) => clip(extension, 12));
  const gaps = [
    [coverage.skipped, "skipped"],
    [coverage.partial, "with syntax errors"],
    [others.reduce((sum, [, count]) => sum + count, 0), `not parsed (${commonest.join(", ")})`],
    [Object.values(coverage.excluded).reduce((sum, count) => sum + count, 0), "excluded by rules"],
  ].flatMap(([count, what]) => (count ? [`${count} ${what}`] : []));

  const inward = stats.calls + stats.unresolvedCalls;
  const traced = `${Math.floor((100 * stats.calls) / Math.max(1, inward))}% of ${rounded(inward)} calls that may stay in the project are traced.`;
  return [
    gaps.length > 0 ? `Files: ${gaps.join(", ")}. See "amk coverage".` : "Every file is indexed.",
    ...(stats.callsIndexed ? (inward > 0 ? [traced] : []) : [`Note: ${CALLS_ARE_OFF}.`]),
    'The analysis is static: it misses reflection, string lookups and untyped callbacks. Ask "amk uses" before concluding that something is unused.',
  ];
}

export function rounded(count: number): string {
  if (count < 1_000) return String(count);
  if (count < 9_950) return `${(count / 1_000).toFixed(1)}k`;
  return count < 999_500 ? `${Math.round(count / 1_000)}k` : `${(count / 1_000_000).toFixed(1)}M`;
}
