import { overriders } from "../../model/hierarchy.js";
import type { SymbolRow } from "../../model/model.js";
import { Levels, type Reached, type Start } from "./levels.js";
import type { GraphNode, LinkGroup } from "./link-group.js";
import { isCertain, type Link, type ReverseGraph } from "./reverse-graph.js";

/** Something that changes, with what depends on it directly. */
export interface Origin {
  name: string;
  /** Absent for what no longer exists. */
  node?: GraphNode;
  groups: readonly LinkGroup[];
  /** Whether it has changed in a way that can matter. */
  isCertain: boolean;
}

export function originAt(graph: ReverseGraph, id: number): Origin {
  const node = graph.node(id);
  return { name: node.name, node, groups: graph.groupsTo(node), isCertain: true };
}

/** The origin for what has no node. */
export function originNamed(graph: ReverseGraph, name: string, links: readonly Link[]): Origin {
  return { name, groups: graph.grouped(links), isCertain: false };
}

export function overrideLinks(graph: ReverseGraph, method: SymbolRow): Link[] {
  return overriders(graph.model, method).map(({ id, line }) => ({ source: id, line, relation: "overrides" }));
}

/** The origin for a symbol that the user named. It also leads to its overrides, and to untraced uses of its name. */
export function originOf(graph: ReverseGraph, symbol: SymbolRow): Origin {
  const origin = originAt(graph, symbol.id);
  const overrides = graph.grouped(symbol.kind === "method" ? overrideLinks(graph, symbol) : []);
  return { ...origin, groups: [...origin.groups, ...overrides, ...graph.untracedGroups(symbol)] };
}

/** The origin for a symbol within what the user named. Untraced uses of a field's name are too many to list. */
export function originOfPart(graph: ReverseGraph, symbol: SymbolRow): Origin {
  const origin = originAt(graph, symbol.id);
  const isListed = !symbol.isLocal && symbol.kind !== "property";
  return isListed ? { ...origin, groups: [...origin.groups, ...graph.untracedGroups(symbol)] } : origin;
}

/** All that depends on the origins within `depth` steps. A certain way is preferred to a shorter one. */
export function walk(graph: ReverseGraph, origins: readonly Origin[], depth: number): Reached[] {
  const possible = spread(graph, origins, depth, { certain: false });
  const certain = spread(graph, origins, depth, { certain: true });
  return lastOfEach([possible, certain]);
}

/** One step for each node, from the last list that has one. */
export function lastOfEach(lists: readonly (readonly Reached[])[]): Reached[] {
  const byNode = new Map<GraphNode, Reached>();
  for (const list of lists) for (const step of list) byNode.set(step.node, step);
  return [...byNode.values()];
}

/** An override must follow the change, but its callers need not. A match by name is too weak to walk on from. */
export function leadsOn({ link: { relation } }: Reached): boolean {
  return relation !== "overrides" && relation !== "name";
}

function spread(
  graph: ReverseGraph,
  origins: readonly Origin[],
  depth: number,
  { certain }: { certain: boolean },
): Reached[] {
  const levels = new Levels(graph, certain, certain ? isCertain : () => true);
  for (const { node, isCertain: hasChanged } of origins) if (node && hasChanged) levels.seen.add(node);
  let frontier = origins
    .filter((origin) => origin.isCertain || !certain)
    .map(({ name, node, groups }): Start => {
      return { name, node, groups: graph.withRequests(node, groups, true), step: undefined };
    });

  const reached: Reached[] = [];
  for (let distance = 1; distance <= depth && frontier.length > 0; distance++) {
    const level = levels.next(frontier);
    for (const step of level) {
      levels.seen.add(step.node);
      reached.push(step);
    }
    const onward = distance < depth ? level.filter(leadsOn) : [];
    graph.readUsers(onward.map(({ node }) => node));
    frontier = onward.map((step) => {
      const { node } = step;
      return { name: node.name, node, groups: graph.withRequests(node, graph.groupsTo(node), false), step };
    });
  }
  return reached;
}
