// A walk follows traced uses. This finds the dependents that other code may call unseen, so that the walk ends too soon.
import { listed } from "@amk/core/output";
import { compareText, groupBy } from "../../model/lists.js";
import { memoize } from "../../model/memoize.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { classConstructedBy } from "../../model/relatives.js";
import { isEntryPoint, unnamedUserOf } from "../../model/usage/limits.js";
import type { Reached } from "./levels.js";
import { Marks, type GraphNode, type LinkGroup } from "./link-group.js";
import { isInTest } from "./reach.js";
import type { ReverseGraph } from "./reverse-graph.js";
import { leadsOn, type Origin } from "./walk.js";

export interface LooseEnds {
  /** The untraced callers that are few enough to list, and that the walk did not reach. */
  callers: Reached[];
  limits: string[];
}

/** Only the nearest dependents are examined, so that the cost does not grow with the project. */
const MAX_EXAMINED = 100;
/** Of a name that is called more often than this, most calls mean something else. */
const MAX_CALLS_OF_NAME = 5;
const MAX_LISTED = 10;

interface End {
  step: Reached;
  symbol: SymbolRow;
}

export function looseEnds(
  graph: ReverseGraph,
  origins: readonly Origin[],
  reached: readonly Reached[],
  depth: number,
): LooseEnds {
  const all = reached.flatMap((step): End | [] => {
    const { symbol } = step.node;
    const isCallable = symbol?.kind === "method" || symbol?.kind === "function";
    return isCallable && step.distance < depth && leadsOn(step) && !isInTest(step.node)
      ? { step, symbol }
      : [];
  });
  const ends = all.sort(nearestFirst).slice(0, MAX_EXAMINED);
  graph.readCallsByName(ends.map(({ symbol }) => symbol.name));

  const known = new Marks();
  for (const { node } of [...origins, ...reached]) if (node) known.add(node);
  const callers: Reached[] = [];
  const [byName, byFramework] = [new Set<string>(), new Set<string>()];
  for (const { step, symbol } of ends) {
    const groups = classConstructedBy(graph.model, symbol) ? [] : graph.callsByName(symbol);
    const count = groups.reduce((sum, { links }) => sum + links.length, 0);
    const steps = count > MAX_CALLS_OF_NAME ? undefined : stepsThrough(graph, step, groups);
    if (!steps || steps.length > 0) byName.add(symbol.qualifiedName);
    for (const next of steps ?? []) {
      if (known.has(next.node) || callers.length === MAX_LISTED) continue;
      known.add(next.node);
      callers.push(next);
    }
    if (isCalledFromOutside(graph, step.node, symbol)) byFramework.add(symbol.qualifiedName);
  }

  const limits = [
    ...(byName.size > 0 ? [`the walk ends at untraced calls that may mean ${listed([...byName], 2)}`] : []),
    ...(byFramework.size > 0 ? [`a framework or a dependency may call ${listed([...byFramework], 2)}`] : []),
  ];
  const isCut = limits.length === 0 && all.length > ends.length;
  return {
    callers,
    limits: isCut ? [`untraced callers were sought for only the nearest ${MAX_EXAMINED} dependents`] : limits,
  };
}

/** Tests are left out, since the search for them follows these calls itself. */
function stepsThrough(graph: ReverseGraph, step: Reached, groups: readonly LinkGroup[]): Reached[] {
  const from = { name: step.node.name, node: step.node, groups, step };
  return groups
    .flatMap(({ links }) => links)
    .map((link): Reached => {
      const source = graph.node(link.source);
      return { node: source.host ?? source, link, from, distance: step.distance + 1, certain: false };
    })
    .filter(({ node }) => node !== step.node && !isInTest(node))
    .sort(
      (a, b) => compareText(a.node.file?.path ?? "", b.node.file?.path ?? "") || a.link.line - b.link.line,
    );
}

/** A route's handler is left out, since the answer names its route. */
function isCalledFromOutside(graph: ReverseGraph, node: GraphNode, symbol: SymbolRow): boolean {
  const { model } = graph;
  // An override that calls it is no user: whatever calls that one would call this one.
  const isUsed = graph
    .groupsTo(node)
    .some((group) =>
      graph.sourcesOf(group).some((each) => !isInTest(each) && each.symbol?.name !== symbol.name),
    );
  if (isUsed || isEntryPoint(symbol)) return false;
  const isHandler = handlersByPath(model)
    .get(symbol.path)
    ?.some(({ line = 0, endLine = line }) => line <= symbol.line && symbol.line <= endLine);
  return !isHandler && unnamedUserOf(model, symbol) !== undefined;
}

const handlersByPath = memoize((model: Model) =>
  groupBy(
    model.routes().flatMap(({ handler, alternatives = [] }) => [handler, ...alternatives]),
    ({ path }) => path,
  ),
);

function nearestFirst(a: End, b: End): number {
  return (
    Number(b.step.certain) - Number(a.step.certain) ||
    a.step.distance - b.step.distance ||
    compareText(a.symbol.path, b.symbol.path) ||
    a.symbol.line - b.symbol.line
  );
}
