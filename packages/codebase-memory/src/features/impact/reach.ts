import { counted, page, type Page, type PageRequest } from "@amk/core/output";
import { byPathAndLine, compareText } from "../../model/lists.js";
import { isInlineTest } from "../../model/tests.js";
import type { Place } from "../../model/uses.js";
import { usedBy, type Reached } from "./levels.js";
import type { GraphNode } from "./link-group.js";
import type { Relation } from "./reverse-graph.js";
import type { ReachedRoute } from "./routes.js";

/** A place that depends on the target. */
export interface Dependent extends Place {
  /** 1 when it uses the target itself. */
  distance: number;
  relation: Relation;
  /** Set where the relation is `name` and the place is no call. */
  isCall?: false;
  /** The symbol or file that it uses, one step nearer to the target. */
  on: string;
  /** False when a step on the way is only possible. */
  certain: boolean;
}

/** A test file, at its nearest dependent. */
export interface ReachedTest extends Dependent {
  /** Its functions and classes that depend on the target. */
  symbols: string[];
}

/** `items` are the dependents outside tests, the nearest first. */
export interface Reach extends Page<Dependent> {
  /** How many of them lie at distance 1, 2 and so on. */
  byDistance: number[];
  /** How many files they lie in. */
  files: number;
  tests: Page<ReachedTest>;
  routes: Page<ReachedRoute>;
}

/** What a walk reached outside tests, the nearest first. */
export function dependentsAmong(reached: readonly Reached[]): Dependent[] {
  return asDependents(reached.filter(({ node }) => !isInTest(node)));
}

export function isInTest({ file, symbol, conventions }: GraphNode): boolean {
  if (!file || file.isTest) return file !== undefined;
  if (!conventions.inlineTests) return false;
  // The tests that a macro makes are no symbols, and belong to the module itself.
  return (
    symbol !== undefined &&
    isInlineTest(file.path, symbol.qualifiedName + (symbol.kind === "namespace" ? "." : ""))
  );
}

function asDependents(reached: readonly Reached[]): Dependent[] {
  const dependents: Dependent[] = [];
  for (const step of reached) {
    const { node, distance, certain } = step;
    if (!node.file) continue;
    const { line, relation, isCall } = step.link;
    const [path, from, on] = [node.file.path, node.symbol?.qualifiedName ?? null, usedBy(step)];
    dependents.push(
      isCall === false
        ? { path, line, from, distance, relation, isCall, on, certain }
        : { path, line, from, distance, relation, on, certain },
    );
  }
  return dependents.sort(nearestFirst);
}

export function reachOf(
  code: readonly Dependent[],
  tests: readonly ReachedTest[],
  routes: readonly ReachedRoute[],
  request: PageRequest,
): Reach {
  const byDistance = Array.from({ length: code.at(-1)?.distance ?? 0 }, () => 0);
  for (const { distance } of code) byDistance[distance - 1] = (byDistance[distance - 1] ?? 0) + 1;
  return {
    ...page(code, request),
    byDistance,
    files: new Set(code.map(({ path }) => path)).size,
    tests: page(tests, request),
    routes: page(routes, request),
  };
}

/** Lists each file once, at its nearest dependent. A certain dependent is preferred to a possible one. */
export function oncePerFile(dependents: readonly Dependent[]): Dependent[] {
  const byPath = new Map<string, Dependent>();
  for (const dependent of dependents) {
    const best = byPath.get(dependent.path);
    if (!best || (dependent.certain && !best.certain)) byPath.set(dependent.path, dependent);
  }
  return [...byPath.values()].sort(nearestFirst);
}

export function depthLimit(depth: number, reached: readonly Reached[]): string[] {
  return reached.some(({ distance }) => distance === depth)
    ? [`the walk stopped after ${counted(depth, "step")}`]
    : [];
}

export function testFiles(reached: readonly Reached[]): ReachedTest[] {
  const dependents = asDependents(reached);
  const tests = oncePerFile(dependents).map((nearest): ReachedTest => ({ ...nearest, symbols: [] }));
  const byPath = new Map(tests.map((test) => [test.path, test]));
  for (const { path, from } of dependents) if (from !== null) byPath.get(path)?.symbols.push(from);
  // A test that surely runs the code is worth more than a nearer one that may.
  return tests.sort((a, b) => Number(b.certain) - Number(a.certain));
}

function nearestFirst(a: Dependent, b: Dependent): number {
  return (
    a.distance - b.distance ||
    Number(b.certain) - Number(a.certain) ||
    byPathAndLine(a, b) ||
    compareText(a.from ?? "", b.from ?? "")
  );
}
