// Where a barrier closes the shortest way to a test, a longer one may be open. Each package's tests have their own
// barriers, so one walk serves up to 32 sets of them at once, with a bit for each.
import type { FileRow } from "../../model/model.js";
import type { Barriers } from "./barriers.js";
import type { Start } from "./levels.js";
import type { GraphNode, LinkGroup } from "./link-group.js";
import type { Link, ReverseGraph } from "./reverse-graph.js";

/** What a walk for tests may cross, and how far. */
export interface Terrain {
  graph: ReverseGraph;
  starts: readonly Start[];
  /** The origins that no step may reach. */
  changed: readonly GraphNode[];
  depth: number;
  certain: boolean;
  follows: (link: Link, source: GraphNode) => boolean;
  groupsTo: (node: GraphNode) => readonly LinkGroup[];
  readUsers: (nodes: readonly GraphNode[]) => void;
}

const BITS = 32;

export class Detours {
  readonly #walks = new Map<Barriers, { walk: SharedWalk; bit: number }>();

  constructor(private readonly terrain: Terrain) {}

  /** Call it first with the barriers that will be asked about. Those that close every start need no walk. */
  prepare(barriers: readonly Barriers[]): void {
    const { starts } = this.terrain;
    const added = [...new Set(barriers)].filter(
      (each) => !this.#walks.has(each) && starts.some(({ node }) => !each.closeAll(node)),
    );
    for (let start = 0; start < added.length; start += BITS) {
      const batch = added.slice(start, start + BITS);
      const walk = new SharedWalk(this.terrain, batch);
      batch.forEach((each, at) => this.#walks.set(each, { walk, bit: 1 << at }));
    }
  }

  reach(test: GraphNode, barriers: Barriers): boolean {
    const found = this.#walks.get(barriers);
    return found?.walk.reaches(test, found.bit) ?? false;
  }
}

/** It goes only as far as it is asked. */
class SharedWalk {
  readonly #seen = new Masks();
  readonly #done = new Masks();
  /** The nodes that the first step reached as overrides. Their callers need not follow a change. */
  readonly #overrides = new Masks();
  /** The nodes that the last step reached, each with the bits that are new to it. */
  #frontier: GraphNode[] = [];
  readonly #fresh = new Masks();
  readonly #open = new Map<FileRow | undefined, number>();
  readonly #hasMocks: boolean;
  #distance = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly barriers: readonly Barriers[],
  ) {
    this.#hasMocks = barriers.some(({ hasMocks }) => hasMocks);
  }

  reaches(test: GraphNode, bit: number): boolean {
    if (this.#distance === 0) this.#start();
    while (((this.#seen.of(test.index) | this.#overrides.of(test.index)) & bit) === 0) {
      if (this.#frontier.length === 0 || this.#distance >= this.terrain.depth) return false;
      this.#step();
    }
    return true;
  }

  #start(): void {
    this.#distance = 1;
    for (const { index } of this.terrain.changed) this.#seen.add(index, ~0);
    // Overrides are in groups of their own, and go first because they outrank a match by name.
    for (const isOverride of [true, false])
      for (const { node, groups } of this.terrain.starts)
        for (const group of groups)
          if ((group.links[0]?.relation === "overrides") === isOverride)
            this.#cross(node, group, this.#openAt(node));
  }

  #step(): void {
    const open: GraphNode[] = [];
    const masks: number[] = [];
    for (const node of this.#frontier) {
      const mask = this.#fresh.take(node.index) & this.#openAt(node);
      if (mask === 0) continue;
      open.push(node);
      masks.push(mask);
    }
    this.#frontier = [];
    this.#distance++;
    this.terrain.readUsers(open);
    open.forEach((node, at) => {
      for (const group of this.terrain.groupsTo(node)) this.#cross(node, group, masks[at] ?? 0);
    });
  }

  #openAt(node: GraphNode | undefined): number {
    let mask = this.#open.get(node?.file);
    if (mask === undefined)
      this.#open.set(node?.file, (mask = this.#bitsWhere((each) => !each.closeAll(node))));
    return mask;
  }

  #bitsWhere(holds: (barriers: Barriers) => boolean): number {
    return this.barriers.reduce((bits, each, at) => (holds(each) ? bits | (1 << at) : bits), 0);
  }

  #closedFor(used: GraphNode | undefined, link: Link, source: GraphNode): number {
    const outranked = this.#distance === 1 && link.relation === "name" ? this.#overrides.of(source.index) : 0;
    if (!this.#hasMocks && link.route === undefined) return outranked;
    return outranked | this.#bitsWhere((each) => each.closeOne(used, link, source));
  }

  #cross(used: GraphNode | undefined, group: LinkGroup, offered: number): void {
    const mask = group.isShared ? offered & ~this.#done.of(group.index) : offered;
    if (mask === 0 || (this.terrain.certain && !group.hasCertain)) return;
    const sources = this.terrain.graph.sourcesOf(group);
    let done = mask;
    for (let at = 0; at < sources.length; at++) {
      const source = sources[at];
      const node = source?.host ?? source;
      const unseen = node ? mask & ~this.#seen.of(node.index) : 0;
      const link = group.links[at];
      if (unseen === 0 || !node || !link || !this.terrain.follows(link, node)) continue;
      const closed = this.#closedFor(used, link, node) & unseen;
      done &= ~closed;
      if (closed === unseen) continue;
      if (link.relation === "overrides") this.#overrides.add(node.index, unseen & ~closed);
      else {
        if (this.#fresh.of(node.index) === 0) this.#frontier.push(node);
        this.#fresh.add(node.index, unseen & ~closed);
        this.#seen.add(node.index, unseen & ~closed);
      }
    }
    if (group.isShared) this.#done.add(group.index, done);
  }
}

/** Some bits for each node, or for each group, by its index. */
class Masks {
  #values = new Int32Array(16);

  of(index: number): number {
    return index < this.#values.length ? (this.#values[index] ?? 0) : 0;
  }

  add(index: number, bits: number): void {
    if (index >= this.#values.length) {
      const grown = new Int32Array(index * 2);
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values[index] = this.of(index) | bits;
  }

  take(index: number): number {
    const bits = this.of(index);
    this.#values[index] = 0;
    return bits;
  }
}
