import type { CodeUse } from "@amk/core";
import { byPathAndLine, uniqueBy } from "../../model/lists.js";
import type { FileRow, SymbolRow } from "../../model/model.js";
import { ownerOf } from "../../model/relatives.js";
import { isInlineTest } from "../../model/tests.js";
import { isCertain, type Link, type ReverseGraph } from "../impact/reverse-graph.js";
import { launcherFinder } from "./launchers.js";

/**
 * Finds the tests nearest to each of many symbols. Unlike a walk for impact, it stops at the first that it meets,
 * and has no limit on depth.
 */
export class TestSearch {
  /** The nodes from which no test can be reached: by certain steps, and by any. */
  readonly #untested = { certain: new Set<number>(), possible: new Set<number>() };

  readonly #launchersOf: (program: FileRow) => Link[];

  constructor(private readonly graph: ReverseGraph) {
    this.#launchersOf = launcherFinder(graph);
  }

  nearestTo({ id }: SymbolRow): CodeUse[] {
    const certain = this.#search(id, true);
    return certain.length > 0 ? certain : this.#search(id, false);
  }

  #search(start: number, certain: boolean): CodeUse[] {
    const untested = this.#untested[certain ? "certain" : "possible"];
    const seen = new Set([start]);

    for (let frontier = [start], distance = 1; frontier.length > 0; distance++) {
      const next: number[] = [];
      const tests: CodeUse[] = [];
      for (const link of frontier.flatMap((node) => this.#linksTo(node, certain))) {
        const file = this.graph.fileOf(link.source);
        const source = this.graph.hostOf(link.source);
        if (!file || untested.has(source)) continue;
        const from = this.graph.symbol(source)?.qualifiedName ?? null;
        if (file.isTest || isInlineTest(file.path, from))
          tests.push({ path: file.path, line: link.line, from, distance, certain });
        else if (!seen.has(source)) next.push(source);
        seen.add(source);
      }
      if (tests.length > 0) return firstInEachFile(tests);
      frontier = next;
    }

    for (const node of seen) untested.add(node);
    return [];
  }

  #linksTo(node: number, certain: boolean): Link[] {
    const links = this.graph.linksTo(node);
    if (certain) return links.filter(isCertain);
    const symbol = this.graph.symbol(node);
    if (symbol) return [...links, ...this.graph.callsByName(symbol), ...this.#tableOf(symbol)];
    const file = this.graph.fileOf(node);
    return file && links.length === 0 ? this.#launchersOf(file) : links;
  }

  /** A function in an object literal may be looked up by whatever holds the object. */
  #tableOf(symbol: SymbolRow): Link[] {
    const owner = symbol.qualifiedName === symbol.name ? undefined : ownerOf(this.graph.model, symbol);
    const isTable = owner?.kind === "constant" || owner?.kind === "variable";
    return isTable ? [{ source: owner.id, line: symbol.line, relation: "implicit" }] : [];
  }
}

function firstInEachFile(uses: readonly CodeUse[]): CodeUse[] {
  return uniqueBy(uses.toSorted(byPathAndLine), ({ path }) => path);
}
