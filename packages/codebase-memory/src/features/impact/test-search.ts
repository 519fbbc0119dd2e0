// The one answer to which tests run a piece of code. `impact`, `changed`, `brief` and a recap all ask here.
import { conventionsOf } from "../../languages/catalog.js";
import { cached } from "../../model/lists.js";
import { isSuite } from "../../model/suites.js";
import { isEndToEnd, loads } from "./loaded-code.js";
import { isMocked, mocksAt } from "./mocks.js";
import { isInTest, testFiles, type ReachedTest } from "./reach.js";
import { isCertain, type ReverseGraph } from "./reverse-graph.js";
import { TestLinks, type TestLink } from "./test-links.js";
import { isBetter, type Origin, type Reached } from "./walk.js";

interface Step extends Reached {
  /** The node that it uses. */
  used: number | undefined;
  previous: Step | undefined;
}

type Evidence = "certain" | "possible" | "weak";

interface Rules {
  /** The least evidence that a step needs. */
  evidence: Evidence;
  depth: number;
  isClosed?: (step: Step) => boolean;
}

export class TestSearch {
  readonly #links: TestLinks;
  /** The nodes from which no test can be reached. */
  readonly #untested = { certain: new Set<number>(), possible: new Set<number>(), weak: new Set<number>() };

  constructor(readonly graph: ReverseGraph) {
    this.#links = new TestLinks(graph);
  }

  /** Every test file within `depth` steps. A certain way is preferred to a shorter one. */
  all(origins: readonly Origin[], depth = Infinity): ReachedTest[] {
    const within = (evidence: Evidence) => [...this.#tests(origins, { evidence, depth })].flat();
    const isUntested = (origin: Origin) =>
      this.#first([origin], { evidence: "possible", depth: Infinity }).length === 0;
    const guessed = origins
      .filter(({ node }) => node !== undefined)
      .filter(isUntested)
      .flatMap((origin) => this.#first([origin], { evidence: "weak", depth }));
    const found = [...guessed, ...within("possible"), ...within("certain")];
    return testFiles(this.graph, [...new Map(found.map((step) => [step.source, step])).values()]);
  }

  /** The nearest of those files. It stops at the first that it meets, and so suits many symbols. */
  nearest(origins: readonly Origin[]): ReachedTest[] {
    for (const evidence of ["certain", "possible", "weak"] as const) {
      const tests = this.#first(origins, { evidence, depth: Infinity });
      if (tests.length > 0) return testFiles(this.graph, tests);
    }
    return [];
  }

  #first(origins: readonly Origin[], rules: Rules): Step[] {
    for (const tests of this.#tests(origins, rules)) if (tests.length > 0) return tests;
    return [];
  }

  /** The tests at each distance in turn. */
  *#tests(origins: readonly Origin[], rules: Rules): Generator<Step[]> {
    const detours = new Map<string, Set<number>>();
    const runs = (test: Step) => {
      const { key, isClosed } = this.#barriersFor(test);
      if (!wayTo(test).some(isClosed)) return true;
      const reached = () =>
        [...this.#levels(origins, { ...rules, isClosed })].flat().map(({ source }) => source);
      return cached(detours, key, () => new Set(reached())).has(test.source);
    };

    const passed: number[] = [];
    let hasTests = false;
    for (const level of this.#levels(origins, rules)) {
      const tests = level.filter(({ source }) => this.#isTest(source));
      hasTests ||= tests.length > 0;
      for (const { source, relation } of level) if (relation !== "overrides") passed.push(source);
      yield tests.filter(runs);
    }
    if (hasTests || rules.depth < Infinity) return;
    for (const node of passed) this.#untested[rules.evidence].add(node);
  }

  *#levels(origins: readonly Origin[], { evidence, depth, isClosed }: Rules): Generator<Step[]> {
    const { graph } = this;
    const [untested, certain] = [this.#untested[evidence], evidence === "certain"];
    const seen = new Set(origins.filter((origin) => origin.isCertain).map(({ node }) => node));
    let frontier: { name: string; node?: number; links: TestLink[]; step?: Step }[] = origins
      .filter((origin) => origin.isCertain || !certain)
      .map((origin) => ({ ...origin, links: this.#links.toOrigin(origin) }));

    for (let distance = 1; distance <= depth && frontier.length > 0; distance++) {
      const level = new Map<number, Step>();
      for (const { name, node, links, step } of frontier) {
        for (const { isWeak, ...link } of links) {
          if (certain ? !isCertain(link) : isWeak && evidence !== "weak") continue;
          const source = graph.hostOf(link.source);
          if (seen.has(source) || untested.has(source)) continue;
          const found = {
            ...link,
            source,
            distance,
            on: link.route ?? name,
            certain,
            used: node,
            previous: step,
          };
          if (!isClosed?.(found) && isBetter(found, level.get(source))) level.set(source, found);
        }
      }
      // An override must follow a change, but its callers need not.
      const onward = [...level.values()].filter(({ relation }) => relation !== "overrides");
      for (const { source } of onward) seen.add(source);
      yield [...level.values()];
      if (distance === depth) return;
      frontier = onward.map((step) => ({
        name: graph.nameOf(step.source),
        node: step.source,
        links: this.#links.to(step.source),
        step,
      }));
    }
  }

  /** The steps that one test cannot take. Tests with the same key have the same barriers. */
  #barriersFor(test: Step) {
    const { graph } = this;
    const file = graph.fileOf(test.source);
    const mocks = mocksAt(graph, test);
    const isConfined = file !== undefined && !isEndToEnd(file);
    const isOutOfReach = ({ source, used, route }: Step) => {
      const home = used === undefined ? undefined : graph.fileOf(used);
      if (!isConfined || !home) return false;
      // The test of a client has no server, unless it loads one.
      const needsImport =
        (conventionsOf(file).linksOnlyImports && home.family === file.family) ||
        (route !== undefined && !isInTest(graph, source));
      return needsImport && !loads(graph.model, file, home);
    };
    return {
      key: JSON.stringify([isConfined && file.unit, mocks.map(({ module, name }) => [module, name])]),
      isClosed: (step: Step) =>
        isOutOfReach(step) || (step.used !== undefined && isMocked(graph, mocks, step.source, step.used)),
    };
  }

  #isTest(node: number): boolean {
    const file = this.graph.fileOf(node);
    return file?.isTest ? isSuite(this.graph.model, file.path) : isInTest(this.graph, node);
  }
}

function wayTo(last: Step): Step[] {
  const steps: Step[] = [];
  for (let step: Step | undefined = last; step; step = step.previous) steps.push(step);
  return steps;
}
