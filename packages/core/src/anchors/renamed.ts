// A fingerprint leaves out a symbol's name only where it is declared. Renaming a function that calls itself, or a class
// that names itself, therefore changes its fingerprint. Such a symbol is found by giving it its old name back.
import { posix } from "node:path";
import type { CodeGraph, LocatedSymbol } from "../services/code-graph.js";
import { joinAnchor, splitAnchor, wordPattern } from "./anchor.js";
import type { Checkout } from "./checkout.js";
import { symbolStamp } from "./stamps.js";

/** Each file costs a parse, and so does each symbol that names itself. */
const MAX_FILES = 30;
const MAX_TRIALS = 60;

/** Rules out a member of some other value, which may have had the new name all along. */
const NOT_FOREIGN_MEMBER = String.raw`(?<!(?<!\b(?:this|self|cls))(?:\.|->))`;

export class RenameSearch {
  readonly #outlines = new Map<string, Promise<LocatedSymbol[] | undefined>>();

  constructor(
    private readonly checkout: Checkout,
    private readonly graph: CodeGraph,
  ) {}

  /** The anchors that have this stamp under the old name. It searches the anchor's own file, and then its folder. */
  async find(anchor: string, stamp: string): Promise<string[]> {
    const { path, symbol = "" } = splitAnchor(anchor);
    const oldName = symbol.split(".").at(-1) ?? "";
    let trials = 0;
    for (const file of await this.#filesNear(path)) {
      const text = this.checkout.textOf(file) ?? "";
      const homes: string[] = [];
      for (const { name, qualifiedName } of await this.#selfNaming(file, text)) {
        if (name === oldName || trials++ >= MAX_TRIALS) continue;
        const restoredName = qualifiedName.replace(wordPattern(name), () => oldName);
        const patterns = [wordPattern(name), wordPattern(name, NOT_FOREIGN_MEMBER)];
        for (const restored of new Set(patterns.map((pattern) => text.replace(pattern, () => oldName)))) {
          const symbols = (await this.graph.outline(file, restored)) ?? [];
          if (symbolStamp(symbols.filter((each) => each.qualifiedName === restoredName)) === stamp)
            homes.push(joinAnchor({ path: file, symbol: qualifiedName }));
        }
      }
      if (homes.length > 0) return [...new Set(homes)];
    }
    return [];
  }

  async #filesNear(path: string): Promise<string[]> {
    const isSibling = (file: string) =>
      file !== path &&
      posix.dirname(file) === posix.dirname(path) &&
      posix.extname(file) === posix.extname(path);
    return [path, ...(await this.checkout.allFiles()).filter(isSibling)].slice(0, MAX_FILES);
  }

  async #selfNaming(file: string, text: string): Promise<LocatedSymbol[]> {
    if (text === "") return [];
    if (!this.#outlines.has(file)) this.#outlines.set(file, this.graph.outline(file, text));
    const lines = text.split("\n");
    return ((await this.#outlines.get(file)) ?? []).filter(({ name, line, endLine }) => {
      const code = lines.slice(line - 1, endLine).join("\n");
      return (code.match(wordPattern(name))?.length ?? 0) > 1;
    });
  }
}
