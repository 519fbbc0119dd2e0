import { page, type Page, type PageRequest } from "@amk/core/output";
import { topLevelOf } from "../../facts/symbol-ids.js";
import { findFiles } from "../../model/files.js";
import { limitsOfReach } from "../../model/gaps.js";
import { symbolsWithin } from "../../model/hierarchy.js";
import { lookUpSymbol } from "../../model/lookup.js";
import type { Model } from "../../model/model.js";
import { pastPrototypes } from "../../model/prototypes.js";
import { symbolsIn } from "../../model/symbols.js";
import { limitsOfRoutes } from "../routes/request-gaps.js";
import { CallSearch, isSure, type Arrow, type CallStep, type Follows } from "./call-search.js";
import { ReverseGraph } from "./reverse-graph.js";
import { routesAmong } from "./routes.js";
import { originAt, walk } from "./walk.js";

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
  const named: number[] = [];
  for (const symbol of [from, to]) {
    const lookup = lookUpSymbol(model, symbol);
    // A symbol comes first, because a script such as `bin/deploy` may have the name of a function.
    const files = lookup.matches.length > 0 ? [] : findFiles(model, symbol).filter(({ digest }) => digest);
    if (lookup.matches.length + files.length === 0) {
      const unknown = { symbol, suggestions: lookup.suggestions };
      return { items: [], total: 0, unknown, reversed: false, limits: [] };
    }
    // A file stands for all its code, and a class for its methods too.
    const topLevels = files.map(({ id }) => topLevelOf(id));
    const inFiles = files.flatMap(({ id }) => symbolsIn(model, id)).filter(({ isLocal }) => !isLocal);
    const matches = [...lookup.matches, ...inFiles];
    const members = matches.flatMap((match) => symbolsWithin(model, match)).filter(({ isLocal }) => !isLocal);
    ends.push(
      new Set([...[...pastPrototypes(model, matches), ...members].map(({ id }) => id), ...topLevels]),
    );
    named.push(...lookup.matches.map(({ id }) => id), ...topLevels);
  }
  const [starts = new Set<number>(), goals = new Set<number>()] = ends;

  const graph = new ReverseGraph(model);
  const certain = pathsBetween(graph, starts, goals, isSure);
  const any = pathsBetween(graph, starts, goals, () => true);
  const paths = [...certain.paths, ...any.paths.filter((path) => !path.certain)];

  const homes = named.flatMap((id) => graph.fileOf(id) ?? []);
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

function pathsBetween(
  graph: ReverseGraph,
  starts: ReadonlySet<number>,
  goals: ReadonlySet<number>,
  follows: Follows,
) {
  const search = new CallSearch(graph, follows);
  const longest = search.back(starts, goals, MAX_DETOUR);
  const paths: CallPath[] = [];
  let visits = 0;
  const isFull = () => paths.length > MAX_PATHS || visits >= MAX_VISITS;

  /** Finds the paths that go on from `node` for exactly `left` more steps. */
  function extend(node: number, taken: readonly Arrow[], left: number): void {
    for (const arrow of search.arrowsFrom(node)) {
      if (isFull()) return;
      visits++;
      const { target } = arrow;
      if (goals.has(target)) {
        const steps = [...taken, arrow].map(({ step }) => step);
        if (left === 1) paths.push({ steps, certain: steps.every(({ how }) => isSure(how)) });
        continue;
      }
      const isRepeat = starts.has(target) || taken.some((earlier) => earlier.target === target);
      if (!isRepeat && search.distanceOf(target) < left) extend(target, [...taken, arrow], left - 1);
    }
  }

  for (let length = Math.max(1, longest - MAX_DETOUR); length <= longest; length++) {
    for (const start of starts) extend(start, [], length);
  }
  return { paths: paths.slice(0, MAX_PATHS), isCut: isFull() };
}
