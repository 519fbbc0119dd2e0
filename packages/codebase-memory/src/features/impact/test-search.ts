// The one answer to which tests run a piece of code. `impact`, `changed`, `brief` and a recap all ask here.
import type { FileRow } from "../../model/model.js";
import { isSuite } from "../../model/suites.js";
import { barrierFinder, type Barriers } from "./barriers.js";
import { Detours, type Terrain } from "./detours.js";
import { Levels, type Reached } from "./levels.js";
import { Marks, type GraphNode } from "./link-group.js";
import { isInTest, testFiles, type ReachedTest } from "./reach.js";
import { isCertain, type ReverseGraph } from "./reverse-graph.js";
import { TestLinks } from "./test-links.js";
import { lastOfEach, type Origin } from "./walk.js";

/** The least evidence that a step needs. */
type Evidence = "certain" | "possible" | "weak";

export class TestSearch {
  readonly #links: TestLinks;
  readonly #barriersOf: (test: Reached) => Barriers;
  readonly #suites = new Map<FileRow, boolean>();
  /** The nodes from which no test can be reached. */
  readonly #untested = { certain: new Marks(), possible: new Marks(), weak: new Marks() };

  constructor(readonly graph: ReverseGraph) {
    this.#links = new TestLinks(graph);
    this.#barriersOf = barrierFinder(graph);
  }

  /** Every test file within `depth` steps. A certain way is preferred to a shorter one. */
  all(origins: readonly Origin[], depth = Infinity): ReachedTest[] {
    const guessed = origins
      .filter((origin) => origin.node !== undefined && !this.#hasTest([origin], "possible"))
      .map((origin) => this.#first([origin], "weak", depth));
    const within = (evidence: Evidence) => {
      const terrain = this.#terrainOf(origins, evidence, depth);
      return this.#thatRun([...this.#tests(terrain, evidence)].flat(), new Detours(terrain));
    };
    return testFiles(lastOfEach([...guessed, within("possible"), within("certain")]));
  }

  /** The nearest of those files. It stops at the first that it meets, and so suits many symbols. */
  nearest(origins: readonly Origin[]): ReachedTest[] {
    for (const evidence of ["certain", "possible", "weak"] as const) {
      const tests = this.#first(origins, evidence, Infinity);
      if (tests.length > 0) return testFiles(tests);
    }
    return [];
  }

  /** Whether `nearest` finds any. */
  reachesAny(origins: readonly Origin[]): boolean {
    return (["certain", "possible", "weak"] as const).some((evidence) => this.#hasTest(origins, evidence));
  }

  #hasTest(origins: readonly Origin[], evidence: Evidence): boolean {
    const terrain = this.#terrainOf(origins, evidence, Infinity);
    const detours = new Detours(terrain);
    for (const tests of this.#tests(terrain, evidence))
      if (
        tests.some((test) => !this.#barriersOf(test).closeWayTo(test)) ||
        this.#thatRun(tests, detours).length > 0
      )
        return true;
    return false;
  }

  #first(origins: readonly Origin[], evidence: Evidence, depth: number): Reached[] {
    const terrain = this.#terrainOf(origins, evidence, depth);
    const detours = new Detours(terrain);
    for (const tests of this.#tests(terrain, evidence)) {
      const running = this.#thatRun(tests, detours);
      if (running.length > 0) return running;
    }
    return [];
  }

  #thatRun(tests: readonly Reached[], detours: Detours): Reached[] {
    const closed = tests.map((test) => {
      const barriers = this.#barriersOf(test);
      return barriers.closeWayTo(test) ? barriers : undefined;
    });
    detours.prepare(closed.filter((barriers) => barriers !== undefined));
    return tests.filter(({ node }, at) => !closed[at] || detours.reach(node, closed[at]));
  }

  /** The tests at each distance in turn, whatever their barriers. */
  *#tests(terrain: Terrain, evidence: Evidence): Generator<Reached[]> {
    const { depth } = terrain;
    const levels = new Levels(this.graph, terrain.certain, terrain.follows);
    for (const node of terrain.changed) levels.seen.add(node);
    const passed: Reached[][] = [];
    let hasTests = false;
    for (let distance = 1, frontier = terrain.starts; distance <= depth && frontier.length > 0; distance++) {
      const level = levels.next(frontier);
      const tests = level.filter(({ node }) => this.#isTest(node));
      hasTests ||= tests.length > 0;
      yield tests;
      if (distance === depth) return;

      // An override must follow a change, but its callers need not.
      const onward = level.filter(({ link }) => link.relation !== "overrides");
      passed.push(onward);
      for (const { node } of onward) levels.seen.add(node);
      terrain.readUsers(onward.map(({ node }) => node));
      frontier = onward.map((step) => {
        return { name: step.node.name, node: step.node, groups: terrain.groupsTo(step.node), step };
      });
    }
    if (hasTests || depth < Infinity) return;
    for (const { node } of passed.flat()) this.#untested[evidence].add(node);
  }

  #terrainOf(origins: readonly Origin[], evidence: Evidence, depth: number): Terrain {
    const [links, untested, certain] = [this.#links, this.#untested[evidence], evidence === "certain"];
    return {
      graph: this.graph,
      starts: origins
        .filter((origin) => origin.isCertain || !certain)
        .map((origin) => ({
          name: origin.name,
          node: origin.node,
          groups: links.toOrigin(origin),
          step: undefined,
        })),
      changed: origins.flatMap(({ node, isCertain: hasChanged }) => (hasChanged && node) || []),
      depth,
      certain,
      follows: (link, source) =>
        (certain ? isCertain(link) : !link.isWeak || evidence === "weak") && !untested.has(source),
      groupsTo: (node) => (certain ? links.certainlyTo(node) : links.to(node)),
      readUsers: (nodes) => links.readUsers(nodes, certain),
    };
  }

  #isTest(node: GraphNode): boolean {
    const { file } = node;
    if (!file?.isTest) return isInTest(node);
    let holdsTests = this.#suites.get(file);
    if (holdsTests === undefined) this.#suites.set(file, (holdsTests = isSuite(this.graph.model, file.path)));
    return holdsTests;
  }
}
