import { page, type Page, type PageRequest } from "@amk/core/output";
import { limitsOfReach } from "../../model/gaps.js";
import { symbolsWithin } from "../../model/hierarchy.js";
import { lookUpSymbol } from "../../model/lookup.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { pastPrototypes } from "../../model/prototypes.js";
import { targetOf, type Target } from "../../model/uses.js";
import { limitsOfRoutes } from "../routes/request-gaps.js";
import { ReverseGraph, type Link } from "./reverse-graph.js";
import { routesAmong } from "./routes.js";
import { originAt, walk } from "./walk.js";

export interface CallStep {
  path: string;
  line: number;
  from: string;
  to: Target;
  /**
   * Anything but a `call` or a `request` is only possible: a call of a supertype's method, a function passed as a
   * value, one defined inside the caller, or a request whose route is a guess.
   */
  how: "call" | "request" | "dispatch" | "value" | "nested" | "possible request";
  /** For a request: the method and path of the route that leads to `to`. */
  route?: string;
}

export interface CallPath {
  steps: CallStep[];
  certain: boolean;
}

/** `items` are the certain paths and then the possible ones, each the shortest first. */
export interface Trace extends Page<CallPath> {
  /** An argument that names no symbol, with near matches. */
  unknown?: { symbol: string; suggestions: string[] };
  /** With no path from the first symbol to the second: whether there is one the other way. */
  reversed: boolean;
  /** Why there may be more. */
  limits: string[];
}

/** Paths multiply with their length, so the search takes only those near the shortest, and only so many. */
const MAX_DETOUR = 2;
const MAX_PATHS = 100;
const MAX_VISITS = 100_000;

export function trace(model: Model, from: string, to: string, request: PageRequest): Trace {
  const ends: Set<number>[] = [];
  const named: SymbolRow[] = [];
  for (const symbol of [from, to]) {
    const { matches, suggestions } = lookUpSymbol(model, symbol);
    if (matches.length === 0)
      return { items: [], total: 0, unknown: { symbol, suggestions }, reversed: false, limits: [] };
    // A class stands for its methods too.
    const members = matches.flatMap((match) => symbolsWithin(model, match)).filter(({ isLocal }) => !isLocal);
    ends.push(new Set([...pastPrototypes(model, matches), ...members].map(({ id }) => id)));
    named.push(...matches);
  }
  const [starts = new Set<number>(), goals = new Set<number>()] = ends;

  const graph = new ReverseGraph(model);
  const certain = pathsBetween(graph, starts, goals, isSure);
  const any = pathsBetween(graph, starts, goals, () => true);
  const paths = [...certain.paths, ...any.paths.filter((path) => !path.certain)];

  const homes = named.flatMap(({ id }) => graph.fileOf(id) ?? []);
  return {
    ...page(paths, request),
    reversed: paths.length === 0 && pathsBetween(graph, goals, starts, () => true).paths.length > 0,
    limits: [
      ...(certain.isCut || any.isCut ? ["there are too many paths to list them all"] : []),
      ...limitsOfReach(model, homes),
      ...(paths.length === 0 ? limitsOfRoutes(model, routesTo(graph, goals), homes) : []),
    ],
  };
}

function routesTo(graph: ReverseGraph, goals: ReadonlySet<number>) {
  if (graph.model.routes().length === 0) return [];
  const origins = [...goals].map((goal) => originAt(graph, goal));
  return routesAmong(graph, origins, walk(graph, origins, Infinity), Infinity);
}

interface Arrow {
  target: number;
  step: CallStep;
}

type Follows = (how: CallStep["how"]) => boolean;

const isSure: Follows = (how) => how === "call" || how === "request";

function pathsBetween(
  graph: ReverseGraph,
  starts: ReadonlySet<number>,
  goals: ReadonlySet<number>,
  follows: Follows,
) {
  const { arrows, distances, longest } = searchBack(graph, starts, goals, follows);
  const paths: CallPath[] = [];
  let visits = 0;
  const isFull = () => paths.length > MAX_PATHS || visits >= MAX_VISITS;

  /** Finds the paths that go on from `node` for exactly `left` more steps. */
  function extend(node: number, taken: readonly Arrow[], left: number): void {
    for (const arrow of arrows.get(node) ?? []) {
      if (isFull()) return;
      visits++;
      const { target } = arrow;
      if (goals.has(target)) {
        const steps = [...taken, arrow].map(({ step }) => step);
        if (left === 1) paths.push({ steps, certain: steps.every(({ how }) => isSure(how)) });
        continue;
      }
      const isRepeat = starts.has(target) || taken.some((earlier) => earlier.target === target);
      if (!isRepeat && (distances.get(target) ?? Infinity) < left)
        extend(target, [...taken, arrow], left - 1);
    }
  }

  for (let length = Math.max(1, longest - MAX_DETOUR); length <= longest; length++) {
    for (const start of starts) extend(start, [], length);
  }
  return { paths: paths.slice(0, MAX_PATHS), isCut: isFull() };
}

/** Walks from the goals to their callers until it is a little past the nearest start. */
function searchBack(
  graph: ReverseGraph,
  starts: ReadonlySet<number>,
  goals: ReadonlySet<number>,
  follows: Follows,
) {
  const arrows = new Map<number, Arrow[]>();
  const distances = new Map([...goals].map((goal) => [goal, 0]));
  let longest = Infinity;

  let frontier = [...goals];
  for (let distance = 1; distance <= longest && frontier.length > 0; distance++) {
    const next: number[] = [];
    for (const target of frontier) {
      for (const [source, step] of stepsInto(graph, target, follows)) {
        arrows.set(source, [...(arrows.get(source) ?? []), { target, step }]);
        if (starts.has(source)) longest = Math.min(longest, distance + MAX_DETOUR);
        if (distances.has(source)) continue;
        distances.set(source, distance);
        next.push(source);
      }
    }
    frontier = next;
  }

  for (const list of arrows.values()) list.sort((a, b) => inSourceOrder(a.step, b.step));
  return { arrows, distances, longest: longest === Infinity ? 0 : longest };
}

/** For each symbol that may run `target`, the most certain step by which it does so, and of those the earliest. */
function stepsInto(graph: ReverseGraph, target: number, follows: Follows): Map<number, CallStep> {
  const callee = graph.symbol(target);
  const steps = new Map<number, CallStep>();
  if (!callee) return steps;

  const links = graph.linksTo(target);
  const calls = links.filter(({ relation }) => relation === "calls" || relation === "dispatch");
  const ways = [...links, ...graph.requestsTo(target, calls)]
    .flatMap((link) => {
      const how = howOf(link, callee);
      return how ? [{ ...link, how }] : [];
    })
    .sort((a, b) => Number(isSure(b.how)) - Number(isSure(a.how)) || a.line - b.line);
  const nested = callee.isLocal
    ? [{ source: graph.hostOf(target), line: callee.line, how: "nested" as const, route: undefined }]
    : [];

  for (const { source, line, how, route } of [...ways, ...nested]) {
    const caller = graph.symbol(source);
    if (!caller || steps.has(source) || !follows(how)) continue;
    steps.set(source, {
      path: caller.path,
      line,
      from: caller.qualifiedName,
      to: targetOf(callee),
      how,
      ...(route && { route }),
    });
  }
  return steps;
}

function howOf({ relation }: Link, { kind }: SymbolRow): CallStep["how"] | undefined {
  if (relation === "calls") return "call";
  if (relation === "requests") return "request";
  if (relation === "may request") return "possible request";
  if (relation === "dispatch") return "dispatch";
  return relation === "uses" && (kind === "function" || kind === "method") ? "value" : undefined;
}

function inSourceOrder(a: CallStep, b: CallStep): number {
  const key = ({ to }: CallStep) => `${to.path}#${to.qualifiedName}`;
  return a.line - b.line || (key(a) < key(b) ? -1 : 1);
}
