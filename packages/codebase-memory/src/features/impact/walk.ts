import { overriders } from "../../model/hierarchy.js";
import type { SymbolRow } from "../../model/model.js";
import { isCertain, type Link, type ReverseGraph } from "./reverse-graph.js";

/** Something that changes, with what depends on it directly. */
export interface Origin {
  name: string;
  /** Absent for what no longer exists. */
  node?: number;
  links: readonly Link[];
  /** Whether it has changed in a way that can matter. */
  isCertain: boolean;
}

/** The nearest way in which a node depends on an origin. */
export interface Reached extends Link {
  distance: number;
  /** The name of what it uses, one step nearer. */
  on: string;
  /** Whether every step on the way is certain. */
  certain: boolean;
}

export function originAt(graph: ReverseGraph, node: number): Origin {
  return { name: graph.nameOf(node), node, links: graph.linksTo(node), isCertain: true };
}

/** The origin for a symbol that the user named. It also leads to its overrides, and to untraced uses of its name. */
export function originOf(graph: ReverseGraph, symbol: SymbolRow): Origin {
  const origin = originAt(graph, symbol.id);
  const overrides = (symbol.kind === "method" ? overriders(graph.model, symbol) : []).map(
    ({ id, line }): Link => ({ source: id, line, relation: "overrides" }),
  );
  return { ...origin, links: [...origin.links, ...overrides, ...graph.untracedLinks(symbol)] };
}

/** The origin for a symbol within what the user named. Untraced uses of a field's name are too many to list. */
export function originOfPart(graph: ReverseGraph, symbol: SymbolRow): Origin {
  const origin = originAt(graph, symbol.id);
  const isListed = !symbol.isLocal && symbol.kind !== "property";
  return isListed ? { ...origin, links: [...origin.links, ...graph.untracedLinks(symbol)] } : origin;
}

/** All that depends on the origins within `depth` steps. A certain way is preferred to a shorter one. */
export function walk(graph: ReverseGraph, origins: readonly Origin[], depth: number): Reached[] {
  const possible = spread(graph, origins, depth, { certain: false });
  const certain = spread(graph, origins, depth, { certain: true });
  return [...new Map([...possible, ...certain]).values()];
}

function spread(
  graph: ReverseGraph,
  origins: readonly Origin[],
  depth: number,
  { certain }: { certain: boolean },
) {
  const reached = new Map<number, Reached>();
  const seen = new Set(origins.filter((origin) => origin.isCertain).map(({ node }) => node));
  let frontier = origins.filter((origin) => origin.isCertain || !certain);

  for (let distance = 1; distance <= depth && frontier.length > 0; distance++) {
    const level = new Map<number, Reached>();
    for (const { name, node, links } of frontier) {
      for (const link of [...links, ...graph.requestsTo(node, links, { isChanged: distance === 1 })]) {
        if (certain && !isCertain(link)) continue;
        const source = graph.hostOf(link.source);
        if (seen.has(source)) continue;
        const found = { ...link, source, distance, on: link.route ?? name, certain };
        if (isBetter(found, level.get(source))) level.set(source, found);
      }
    }

    frontier = [];
    for (const [node, found] of level) {
      seen.add(node);
      reached.set(node, found);
      // An override must follow the change, but its callers need not. A match by name is too weak to walk on from.
      if (found.relation !== "overrides" && found.relation !== "name") frontier.push(originAt(graph, node));
    }
  }
  return reached;
}

/** Ids differ between builds, so the result must not depend on the order of the links. */
export function isBetter(found: Reached, best: Reached | undefined): boolean {
  if (!best) return true;
  const order = STRENGTH.indexOf(found.relation) - STRENGTH.indexOf(best.relation) || found.line - best.line;
  return order === 0 ? `${found.on} ${found.isCall}` < `${best.on} ${best.isCall}` : order < 0;
}

const STRENGTH: readonly Link["relation"][] = [
  "extends",
  "calls",
  "uses",
  "imports",
  "requests",
  "may request",
  "dispatch",
  "implicit",
  "overrides",
  "name",
];
