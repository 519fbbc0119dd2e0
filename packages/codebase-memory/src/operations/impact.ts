import { counted, listed, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import type { Impact } from "../features/impact/impact.js";
import type { Dependent, Reach, ReachedTest } from "../features/impact/reach.js";
import type { ReachedRoute } from "../features/impact/routes.js";
import type { CallStep } from "../features/impact/call-search.js";
import type { CallPath, Trace } from "../features/impact/trace.js";
import { routeLine } from "./routes.js";
import {
  NARROW_SYMBOL,
  heading,
  indent,
  lowerBoundLine,
  mentionLine,
  notes,
  sideSection,
  placeLine,
  unknownSymbol,
} from "./shared.js";

export const depthField = v.optional(field.integer("Most steps to follow"));

export const impact = defineOperation({
  name: "impact",
  description:
    "What depends on a symbol, file or folder, by distance, and the tests and routes that reach it.",
  effect: "read",
  input: {
    target: field.text("A path, name, Class.method or path#name"),
    depth: depthField,
    ...field.paging(25),
  },
  positionals: ["target"],
  run: (memory: CodebaseMemory, { target, ...options }, { cwd }) =>
    memory.impact(target, { ...options, cwd }),
  render(found, { target, offset, limit }) {
    if (found.paths.total + found.definitions.total === 0)
      return unknownSymbol(target, found.suggestions, found.limits);
    const isOfFiles = found.paths.total > 0;
    const size = isOfFiles ? counted(found.total, "dependent file") : sizeOf(found);
    const row = isOfFiles ? fileLine : (each: Dependent) => dependentLine(each, soleName(found));
    return [
      `${subjectOf(found, target)}: ${size}`,
      ...dependentLines(found, row, offset),
      ...routeLines(found.routes, offset),
      `Tests: ${found.tests.total === 0 ? "none known" : counted(found.tests.total, "file")}`,
      ...testRows(isOfFiles ? nearestTests(found.tests) : found.tests, offset),
      ...browserSuiteLines(found.browserSuites),
      // With no dependents, as for a column, the mentions are the whole answer.
      ...sideSection(
        "Mentions",
        found.mentions,
        mentionLine,
        offset,
        found.total === 0 ? limit : Math.ceil(limit / 8),
      ),
      ...lowerBoundLine(found.limits),
    ].join("\n");
  },
});

function subjectOf({ paths, definitions }: Impact, target: string): string {
  const [definition] = definitions.items;
  if (definitions.total > 1)
    return `${counted(definitions.total, "definition")} of ${target} (${NARROW_SYMBOL})`;
  if (definition) return heading(definition);
  return paths.total === 1 ? (paths.items[0] ?? target) : `${target} (${counted(paths.total, "file")})`;
}

function soleName({ definitions }: Impact): string | undefined {
  return definitions.total === 1 ? definitions.items[0]?.qualifiedName : undefined;
}

export function sizeOf({ total, files }: Reach): string {
  return total === 0 ? "0 dependents" : `${counted(total, "dependent")} in ${counted(files, "file")}`;
}

export function dependentLines(
  reach: Reach,
  row: (dependent: Dependent) => string,
  offset: number,
): string[] {
  const startsGroup = new Set(
    reach.items.filter((each, at) => each.distance !== reach.items[at - 1]?.distance),
  );
  const titled = (each: Dependent) => {
    const title = `Distance ${each.distance}: ${reach.byDistance[each.distance - 1]}\n`;
    return (startsGroup.has(each) ? title : "") + indent(row(each));
  };
  return renderPage(reach, titled, { offset, maxBytes: 6_000 });
}

const POSSIBLE = "  (possible)";

function fileLine({ path, line, certain }: Dependent): string {
  return `${path}:${line}${certain ? "" : POSSIBLE}`;
}

/** The heading names `subject`, so the rows leave it out. */
export function dependentLine(dependent: Dependent, subject?: string): string {
  const { relation, on, certain } = dependent;
  if (relation === "calls" && on === subject && certain) return placeLine(dependent);
  const verbs: Partial<Record<Dependent["relation"], string>> = {
    "may request": "may request",
    dispatch: "may call",
    implicit: "may call",
    name: dependent.isCall === false ? "may use" : "may call",
  };
  const verb = verbs[relation];
  return `${placeLine(dependent)}  (${verb ?? relation} ${on}${certain || verb ? "" : "; possible"})`;
}

export function reachedRouteLine(route: ReachedRoute): string {
  return routeLine(route) + (route.certain ? "" : POSSIBLE);
}

export function routeLines(routes: Reach["routes"], offset: number): string[] {
  if (routes.items.length === 0) return [];
  return [
    `Routes: ${routes.total}`,
    ...renderPage(routes, reachedRouteLine, { offset, maxBytes: 1_500 }).map(indent),
  ];
}

export function browserSuiteLines(folders: readonly string[]): string[] {
  return folders.length > 0
    ? [indent(`Browser tests that could not be linked are in ${listed(folders, 2)}`)]
    : [];
}

const NAMED_TESTS = 3;

/** Most of a project's tests reach a central file somehow. The distant ones are of little use, so they get less room. */
function nearestTests({ items, total }: Reach["tests"]): Reach["tests"] {
  const far = items.findIndex(({ distance }, at) => at >= NAMED_TESTS && distance > 2);
  return { items: (far < 0 ? items : items.slice(0, far)).map((test) => ({ ...test, symbols: [] })), total };
}

export function testRows(tests: Reach["tests"], offset: number): string[] {
  const row = ({ path, line, distance, symbols, certain }: ReachedTest) => {
    if (distance === 0) return `${path}  (changed)`;
    const more = symbols.length > NAMED_TESTS ? ` +${symbols.length - NAMED_TESTS}` : "";
    const names = symbols.length > 0 ? `  ${symbols.slice(0, NAMED_TESTS).join(", ")}${more}` : "";
    return `${path}:${line}${names}  (distance ${distance}${certain ? "" : "; possible"})`;
  };
  const rows = tests.items.length > 0 ? renderPage(tests, row, { offset, maxBytes: 3_000 }) : [];
  return rows.map(indent);
}

const endField = field.text("A name, Class.method, path#name or a file");

export const trace = defineOperation({
  name: "trace",
  description: "The call paths from one symbol to another, the shortest first.",
  effect: "read",
  input: { from: endField, to: endField, ...field.paging(3) },
  positionals: ["from", "to"],
  run: (memory: CodebaseMemory, { from, to, ...paging }, { cwd }) =>
    memory.trace(from, to, { ...paging, cwd }),
  render(found, { from, to, offset }) {
    if (found.unknown) return unknownSymbol(found.unknown.symbol, found.unknown.suggestions);
    const lines = found.total === 0 ? noPath(found, from, to) : renderPage(found, pathBlock, { offset });
    return [...lines, ...notes(found.limits)].join("\n");
  },
});

function noPath({ reversed }: Trace, from: string, to: string): string[] {
  return [
    `No known call path leads from ${from} to ${to}.${reversed ? " There is one the other way." : ""}`,
    "Calls through untyped values, events and reflection are not seen.",
  ];
}

function pathBlock({ steps, certain }: CallPath): string {
  const verbs: Record<CallStep["how"], string> = {
    call: "calls",
    request: "requests",
    "possible request": "may request",
    dispatch: "may call",
    value: "passes on",
    nested: "defines",
  };
  const rows = steps.map(
    ({ path, line, from, how, to, route }) =>
      `${path}:${line}  ${from} ${verbs[how]} ${route ? `${route}, which runs ` : ""}${to.qualifiedName}`,
  );
  const end = steps.at(-1)?.to;
  const title = `${counted(steps.length, "step")} to ${end?.path}:${end?.line}${certain ? "" : POSSIBLE}`;
  return [title, ...rows.map(indent)].join("\n");
}
