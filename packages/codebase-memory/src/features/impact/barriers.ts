// A test runs only the code that it loads, and none that it replaces with a mock.
import { conventionsOf } from "../../languages/catalog.js";
import { cached } from "../../model/lists.js";
import type { FileRow } from "../../model/model.js";
import { browserTestsOf } from "./browser-tests.js";
import type { Reached } from "./levels.js";
import type { GraphNode } from "./link-group.js";
import { isEndToEnd, loadedBy } from "./loaded-code.js";
import { isMocked, mocksAt, type PlacedMock } from "./mocks.js";
import { isInTest } from "./reach.js";
import type { Link, ReverseGraph } from "./reverse-graph.js";

/** Gives the barriers of a test. Tests that have the same ones get the same object. */
export function barrierFinder(graph: ReverseGraph): (test: Reached) => Barriers {
  const known = new Map<string, Barriers>();
  const ofFiles = new Map<FileRow | undefined, Barriers>();
  const barriersOf = (file: FileRow | undefined, mocks: readonly PlacedMock[]) => {
    const confined = file && !isEndToEnd(file) && !browserTestsOf(graph.model).has(file) ? file : undefined;
    const key = JSON.stringify([
      confined?.family,
      confined?.unit,
      mocks.map(({ module, name }) => [module, name]),
    ]);
    return cached(known, key, () => new Barriers(graph, confined, mocks));
  };
  return ({ node, link }) => {
    const mocks = mocksAt(graph.model, node, link.line);
    if (mocks.length > 0) return barriersOf(node.file, mocks);
    return cached(ofFiles, node.file, () => barriersOf(node.file, mocks));
  };
}

/** The steps that some tests cannot take. */
export class Barriers {
  readonly #linksOnlyImports: boolean;
  #loads: ((file: FileRow) => boolean) | undefined;

  /** `test` is absent if the tests may talk to a running program. */
  constructor(
    private readonly graph: ReverseGraph,
    private readonly test: FileRow | undefined,
    private readonly mocks: readonly PlacedMock[],
  ) {
    this.#linksOnlyImports = (test && conventionsOf(test).linksOnlyImports) ?? false;
  }

  get hasMocks(): boolean {
    return this.mocks.length > 0;
  }

  /** Whether no step can start from a node. */
  closeAll(used: GraphNode | undefined): boolean {
    return this.#linksOnlyImports && used?.file?.family === this.test?.family && this.#isOutOfReach(used);
  }

  /** Whether one step is closed, although others from the same node may be open. */
  closeOne(used: GraphNode | undefined, link: Link, source: GraphNode): boolean {
    // The test of a client has no server, unless it loads one.
    if (link.route !== undefined && !isInTest(source) && this.#isOutOfReach(used)) return true;
    return used !== undefined && isMocked(this.mocks, source, used);
  }

  closeWayTo(last: Reached): boolean {
    for (let step: Reached | undefined = last; step; step = step.from.step)
      if (this.closeAll(step.from.node) || this.closeOne(step.from.node, step.link, step.node)) return true;
    return false;
  }

  #isOutOfReach(used: GraphNode | undefined): boolean {
    if (!this.test || !used?.file) return false;
    this.#loads ??= loadedBy(this.graph.model, this.test);
    return !this.#loads(used.file);
  }
}
