import type { Route } from "../../model/model.js";
import { isCertain, type ReverseGraph } from "./reverse-graph.js";
import type { Origin, Reached } from "./walk.js";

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
  const note = (node: number, touch: Touch) => touches.get(graph.fileOf(node)?.path)?.push(touch);

  for (const { node, isCertain: certain } of origins) {
    if (node === undefined) continue;
    const { startLine = 1, endLine = Infinity } = graph.symbol(node) ?? {};
    note(node, { from: startLine, to: endLine, distance: 0, certain });
  }
  const steps = [
    ...origins.map(({ links, isCertain: certain }) => ({ links, distance: 1, certain })),
    ...reached
      .filter(({ distance, relation }) => distance < depth && relation !== "overrides" && relation !== "name")
      .map(({ source, distance, certain }) => ({
        links: graph.linksTo(source),
        distance: distance + 1,
        certain,
      })),
  ];
  for (const { links, distance, certain } of steps) {
    for (const link of links)
      note(link.source, { from: link.line, to: link.line, distance, certain: certain && isCertain(link) });
  }

  return routes
    .flatMap((route) => {
      const [best] = handlersOf(route)
        .flatMap(
          ({ path, line = 0, endLine = 0 }) =>
            touches.get(path)?.filter(({ from, to }) => from <= endLine && to >= line) ?? [],
        )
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
