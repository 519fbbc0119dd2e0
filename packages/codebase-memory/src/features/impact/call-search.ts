// The search behind `trace`. It walks back from the goals, and describes only the steps that a path may take.
import { cached } from "../../model/lists.js";
import type { SymbolRow } from "../../model/model.js";
import { targetOf, type Target } from "../../model/uses.js";
import type { GraphNode, LinkGroup } from "./link-group.js";
import type { Link, ReverseGraph } from "./reverse-graph.js";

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

export interface Arrow {
  target: number;
  step: CallStep;
}

export type Follows = (how: CallStep["how"]) => boolean;

export const isSure: Follows = (how) => how === "call" || how === "request";

/** One place where a symbol may run each of `callees`. */
interface Way extends Pick<CallStep, "line" | "how" | "route"> {
  /** The ways of a shared group have the same list, which grows as the search goes on. */
  callees: readonly SymbolRow[];
}

export class CallSearch {
  readonly #distances = new Map<GraphNode, number>();
  readonly #ways = new Map<GraphNode, Way[]>();
  readonly #callees = new Map<LinkGroup, SymbolRow[]>();
  readonly #arrows = new Map<number, Arrow[]>();
  #starts: ReadonlySet<number> = new Set();
  #next: GraphNode[] = [];
  #distance = 0;

  constructor(
    private readonly graph: ReverseGraph,
    private readonly follows: Follows,
  ) {}

  /** Walks to the goals' callers until it is `detour` steps past the nearest start. Returns that length, or 0. */
  back(starts: ReadonlySet<number>, goals: ReadonlySet<number>, detour: number): number {
    const { graph } = this;
    this.#starts = starts;
    graph.model.symbols.preload({ ids: [...starts, ...goals] });
    const wanted = [...starts].map((id) => graph.node(id));
    this.#next = [...goals].map((id) => graph.node(id));
    for (const goal of this.#next) this.#distances.set(goal, 0);

    let longest = Infinity;
    while (this.#distance < longest && this.#next.length > 0) {
      const frontier = this.#next;
      this.#next = [];
      this.#distance++;
      graph.readUsers(frontier);
      for (const node of frontier) if (node.symbol) this.#addWaysInto(node, node.symbol);
      if (longest === Infinity && wanted.some((start) => this.#ways.has(start)))
        longest = this.#distance + detour;
    }
    return longest === Infinity ? 0 : longest;
  }

  distanceOf(id: number): number {
    return this.#distances.get(this.graph.node(id)) ?? Infinity;
  }

  /** To each symbol that this one may run: the most certain step, and of those the earliest. They are in source order. */
  arrowsFrom(id: number): readonly Arrow[] {
    return cached(this.#arrows, id, () => {
      const node = this.graph.node(id);
      const arrows = new Map<number, Arrow>();
      for (const { callees, line, how, route } of this.#ways.get(node)?.sort(surestFirst) ?? []) {
        for (const callee of callees.filter((each) => !arrows.has(each.id))) {
          const step = { path: node.file?.path ?? "", line, from: node.name, to: targetOf(callee), how };
          arrows.set(callee.id, { target: callee.id, step: route ? { ...step, route } : step });
        }
      }
      return [...arrows.values()].sort((a, b) => inSourceOrder(a.step, b.step));
    });
  }

  #addWaysInto(node: GraphNode, callee: SymbolRow): void {
    const { graph } = this;
    const own = [callee];
    for (const served of graph.requestsTo(node, [], false)) this.#addWays(served.links, own);
    for (const group of graph.groupsTo(node)) {
      const known = group.isShared ? this.#callees.get(group) : undefined;
      known?.push(callee);
      if (known) continue;
      const callees = group.isShared ? cached(this.#callees, group, () => [callee]) : own;
      this.#addWays(group.links, callees, graph.sourcesOf(group));
      const calls = group.links.filter(({ relation }) => relation === "calls" || relation === "dispatch");
      this.#addWays(graph.requestsAround(calls), callees);
    }
    if (node.host) this.#add(node.host, { callees: own, line: callee.line, how: "nested", route: undefined });
  }

  #addWays(links: readonly Link[], callees: readonly SymbolRow[], sources?: readonly GraphNode[]): void {
    links.forEach(({ source, line, relation, route }, at) => {
      const how = howOf(relation, callees[0]?.kind);
      if (how) this.#add(sources?.[at] ?? this.graph.node(source), { callees, line, how, route });
    });
  }

  #add(caller: GraphNode, way: Way): void {
    // Nothing calls the top level of a file, so it can only start a path.
    if (!(caller.symbol || this.#starts.has(caller.id)) || !this.follows(way.how)) return;
    const ways = this.#ways.get(caller);
    if (ways) ways.push(way);
    else this.#ways.set(caller, [way]);
    if (this.#distances.has(caller)) return;
    this.#distances.set(caller, this.#distance);
    this.#next.push(caller);
  }
}

function howOf(relation: Link["relation"], kind: SymbolRow["kind"] | undefined): CallStep["how"] | undefined {
  if (relation === "calls") return "call";
  if (relation === "requests") return "request";
  if (relation === "may request") return "possible request";
  if (relation === "dispatch") return "dispatch";
  return relation === "uses" && (kind === "function" || kind === "method") ? "value" : undefined;
}

const ON_ONE_LINE: readonly CallStep["how"][] = ["call", "request", "value", "dispatch", "possible request"];

function surestFirst(a: Way, b: Way): number {
  const rankOf = ({ how }: Way) => (isSure(how) ? 0 : how === "nested" ? 2 : 1);
  return rankOf(a) - rankOf(b) || a.line - b.line || ON_ONE_LINE.indexOf(a.how) - ON_ONE_LINE.indexOf(b.how);
}

function inSourceOrder(a: CallStep, b: CallStep): number {
  const key = ({ to }: CallStep) => `${to.path}#${to.qualifiedName}`;
  return a.line - b.line || (key(a) < key(b) ? -1 : 1);
}
