// The parts that a walk is made of. Each has a number, so that a set of them is an array of bytes.
import type { Conventions } from "../../languages/descriptor.js";
import type { FileRow, SymbolRow } from "../../model/model.js";
import type { Link } from "./reverse-graph.js";

/** A symbol, or a file's top level. */
export interface GraphNode {
  readonly index: number;
  readonly id: number;
  readonly file: FileRow | undefined;
  readonly symbol: SymbolRow | undefined;
  readonly name: string;
  readonly conventions: Conventions;
  /** For a local symbol, the function that it is declared in. */
  host: GraphNode | undefined;
  /** What depends on it, once that has been read. */
  groups: LinkGroup[] | undefined;
  /** Only while a walk takes a step: this node's place among those that the step has reached, or else -1. */
  place: number;
}

/**
 * Links that lead to the same node. A shared group leads to many, as the calls of an interface's method do to each
 * method that implements it, and a walk goes through it only once.
 */
export interface LinkGroup {
  readonly index: number;
  readonly links: readonly Link[];
  readonly isShared: boolean;
  /** Whether any of its links is certain. */
  readonly hasCertain: boolean;
  /** The node of each link's source, once that has been read. */
  sources: readonly GraphNode[] | undefined;
}

/** A set of nodes, or one of groups. */
export class Marks {
  #bytes = new Uint8Array(64);

  has({ index }: { index: number }): boolean {
    return index < this.#bytes.length && this.#bytes[index] === 1;
  }

  add({ index }: { index: number }): void {
    if (index >= this.#bytes.length) {
      const grown = new Uint8Array(index * 2);
      grown.set(this.#bytes);
      this.#bytes = grown;
    }
    this.#bytes[index] = 1;
  }
}
