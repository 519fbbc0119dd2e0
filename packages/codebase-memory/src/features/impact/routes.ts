import type { Route, SymbolRow } from "../../model/model.js";
import type { Reached } from "./levels.js";
import { Marks, type GraphNode } from "./link-group.js";
import { isCertain, type ReverseGraph } from "./reverse-graph.js";
import { isPassedOver, isTableOfRoutes } from "./route-holders.js";
import { leadsOn, type Origin } from "./walk.js";

export interface ReachedRoute extends Route {
  /** The distance of the route's handler, which is 0 when the handler is the target itself. */
  distance: number;
  certain: boolean;
}

/** Lines that change, or that use something which does. */
interface Touch {
  from: number;
  to: number;
  distance: number;
  certain: boolean;
  symbol?: SymbolRow;
}

/**
 * The routes whose handlers a walk reached, the nearest first. They are matched by their lines, since a handler
 * may be a class, or a function with no name within a larger one.
 */
export function routesAmong(
  graph: ReverseGraph,
  origins: readonly Origin[],
  reached: readonly Reached[],
  depth: number,
): ReachedRoute[] {
  const routes = graph.model.routes().filter(({ handler }) => handler.path !== undefined);
  const touches = new Map<string | undefined, Touch[]>(
    routes.flatMap(handlersOf).map(({ path }) => [path, []]),
  );
  if (touches.size === 0) return [];
  const note = ({ file, symbol }: GraphNode, touch: Touch) =>
    touches.get(file?.path)?.push({ ...touch, symbol });

  for (const { node, isCertain: certain } of origins) {
    if (node === undefined) continue;
    const { startLine = 1, endLine = Infinity } = node.symbol ?? {};
    note(node, { from: startLine, to: endLine, distance: 0, certain });
  }
  const steps = [
    ...origins.map(({ groups, isCertain: certain }) => ({ groups, distance: 1, certain })),
    ...reached
      .filter((step) => step.distance < depth && leadsOn(step))
      .filter(({ node: { symbol } }) => !symbol || !isTableOfRoutes(graph.model, symbol))
      .map(({ node, distance, certain }) => ({
        groups: graph.groupsTo(node),
        distance: distance + 1,
        certain,
      })),
  ];
  // A shared group counts only where it is first met.
  const done = { certain: new Marks(), possible: new Marks() };
  for (const { groups, distance, certain } of steps.sort(surestFirst)) {
    const marks = certain ? done.certain : done.possible;
    for (const group of groups.filter((each) => !marks.has(each))) {
      marks.add(group);
      const sources = graph.sourcesOf(group);
      group.links.forEach((link, at) => {
        const source = sources[at];
        if (source)
          note(source, { from: link.line, to: link.line, distance, certain: certain && isCertain(link) });
      });
    }
  }

  return routes
    .flatMap((route) => {
      const [best] = handlersOf(route)
        .flatMap(
          ({ path, line = 0, endLine = 0 }) =>
            touches.get(path)?.filter(({ from, to }) => from <= endLine && to >= line) ?? [],
        )
        .filter(({ symbol }) => !symbol || !isPassedOver(graph.model, symbol, route.method, route.handler))
        .sort(surestFirst);
      return best ? [{ ...route, distance: best.distance, certain: best.certain }] : [];
    })
    .sort(surestFirst);
}

function handlersOf({ handler, alternatives = [] }: Route): Route["handler"][] {
  return [handler, ...alternatives];
}

type Rank = Pick<Touch, "distance" | "certain">;

function surestFirst(a: Rank, b: Rank): number {
  return Number(b.certain) - Number(a.certain) || a.distance - b.distance;
}
