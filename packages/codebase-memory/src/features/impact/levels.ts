// One step of a breadth-first walk, which the walks for dependents and for tests share.
import { Marks, type GraphNode, type LinkGroup } from "./link-group.js";
import type { Link, ReverseGraph } from "./reverse-graph.js";

/** The nearest way in which a node depends on an origin. */
export interface Reached {
  node: GraphNode;
  link: Link;
  from: Start;
  distance: number;
  /** Whether every step on the way is certain. */
  certain: boolean;
}

/** What a step starts from: an origin, or a node that `step` reached. */
export interface Start {
  name: string;
  node: GraphNode | undefined;
  groups: readonly LinkGroup[];
  step: Reached | undefined;
}

/** The name of what it uses, one step nearer. */
export function usedBy({ link, from }: Reached): string {
  return link.route ?? from.name;
}

export class Levels {
  /** The nodes that no later step may reach. */
  readonly seen = new Marks();
  readonly #done = new Marks();
  #distance = 0;

  constructor(
    private readonly graph: ReverseGraph,
    private readonly certain: boolean,
    private readonly follows: (link: Link, source: GraphNode) => boolean,
  ) {}

  /** The best step to each node that depends directly on the frontier. */
  next(frontier: readonly Start[]): Reached[] {
    this.#distance++;
    const level: Reached[] = [];
    const shared = new Map<LinkGroup, Start>();
    for (const start of frontier) {
      for (const group of start.groups) {
        if (this.certain && !group.hasCertain) continue;
        if (!group.isShared) this.#cross(group, start, level);
        else if (!this.#done.has(group)) {
          const first = shared.get(group);
          if (!first || start.name < first.name) shared.set(group, start);
        }
      }
    }
    for (const [group, start] of shared) {
      this.#cross(group, start, level);
      // The first step can reach a node as an override, which a later one may reach again.
      if (this.#distance > 1) this.#done.add(group);
    }
    for (const { node } of level) node.place = -1;
    return level;
  }

  #cross(group: LinkGroup, from: Start, level: Reached[]): void {
    const sources = this.graph.sourcesOf(group);
    for (let at = 0; at < sources.length; at++) {
      const source = sources[at];
      const link = group.links[at];
      if (!source || !link) continue;
      const node = source.host ?? source;
      if (this.seen.has(node) || !this.follows(link, node)) continue;
      const best = node.place < 0 ? undefined : level[node.place];
      if (!best)
        node.place = level.push({ node, link, from, distance: this.#distance, certain: this.certain }) - 1;
      else if (isBetter(link, from, best)) {
        best.link = link;
        best.from = from;
      }
    }
  }
}

/** Ids differ between builds, so the result must not depend on the order of the links. */
function isBetter(link: Link, from: Start, best: Reached): boolean {
  if (link.relation !== best.link.relation)
    return STRENGTH.indexOf(link.relation) < STRENGTH.indexOf(best.link.relation);
  if (link.line !== best.link.line) return link.line < best.link.line;
  const used = link.route ?? from.name;
  return used === usedBy(best) ? link.isCall === false && best.link.isCall !== false : used < usedBy(best);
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
