import { Hasher, shortHash } from "./hasher.js";
import { BROKEN, EXTRA, NAMED, SyntaxNode, type SyntaxTree } from "./tree.js";

/** Memories store fingerprints. Raise this with any change, a grammar's included, that alters one. */
const FINGERPRINT_VERSION = 1;

/** How one node counts towards a fingerprint. */
export type Treatment =
  /** The node does not count. */
  | "skip"
  /** Only its children count, as with parentheses. */
  | "unwrap"
  /** The node counts as it is. */
  | "keep"
  /** This text counts in place of the node and all within it. */
  | { text: string }
  /** It counts as a node of this other type. */
  | { type: string };

/** What a language's formatters may change without changing meaning, by node type. */
export type LayoutRules = Record<string, Treatment | ((node: SyntaxNode) => Treatment)>;

/** The tree's shape already says what these separate and enclose. */
const COMMON_RULES: LayoutRules = { ",": "skip", ";": "skip", "(": "skip", ")": "skip", "\n": "skip" };

const CLOSE = -2;

export class Fingerprinter {
  readonly #rules: (LayoutRules[string] | undefined)[];
  readonly #typeHashes: number[];

  /** Made once for each grammar. With `readsAllText`, keywords' spellings and the words between nodes count too. */
  constructor(
    types: readonly string[],
    rules: LayoutRules,
    private readonly readsAllText = false,
  ) {
    const all = new Map(Object.entries({ ...COMMON_RULES, ...rules }));
    this.#rules = types.map((type) => all.get(type));
    this.#typeHashes = types.map(shortHash);
  }

  /** `omit` is left out wherever it occurs; `context` is meaning that the nodes take from outside. */
  of(nodes: readonly SyntaxNode[], omit: readonly SyntaxNode[], context = ""): string {
    const hasher = new Hasher().text(context);
    const omitted = omit.map((node) => node.index);
    for (const { tree, index } of nodes) this.#feed(hasher, tree, index, omitted);
    return `${FINGERPRINT_VERSION}:${hasher.hex}`;
  }

  #feed(hasher: Hasher, tree: SyntaxTree, index: number, omitted: readonly number[]): void {
    const flags = tree.flagsAt(index);
    if (omitted.includes(index)) return;

    const type = tree.types[index] ?? 0;
    const rule = this.#rules[type] ?? ((flags & (EXTRA | BROKEN)) === EXTRA ? "skip" : "keep");
    const treatment = typeof rule === "function" ? rule(new SyntaxNode(tree, index)) : rule;
    if (treatment === "skip") return;
    if (typeof treatment === "object" && "text" in treatment) {
      hasher.text(treatment.text);
      return;
    }

    const end = tree.after(index);
    if (treatment === "keep") hasher.number(this.#typeHashes[type] ?? 0);
    else if (treatment !== "unwrap") hasher.number(shortHash(treatment.type));

    if (end > index + 1) {
      let readTo = tree.starts[index];
      for (let child = index + 1; child < end; child = tree.after(child)) {
        if (this.readsAllText) feedWords(hasher, tree.source.slice(readTo, tree.starts[child]));
        this.#feed(hasher, tree, child, omitted);
        readTo = tree.ends[child];
      }
      if (this.readsAllText) feedWords(hasher, tree.source.slice(readTo, tree.ends[index]));
      if (treatment !== "unwrap") hasher.number(CLOSE);
    } else if (flags & NAMED) {
      hasher.text(tree.source, tree.starts[index], tree.ends[index]);
    } else if (this.readsAllText) {
      feedWords(hasher, tree.source.slice(tree.starts[index], tree.ends[index]));
    }
  }
}

function feedWords(hasher: Hasher, text: string): void {
  const words = text.trim();
  if (words !== "") hasher.text(words.replace(/\s+/g, " "));
}

/** A string's content with its quotes written plainly, whichever kind had to be escaped. */
export function withPlainQuotes(content: string): string {
  return content.includes("\\")
    ? content.replace(/\\(?:(["'])|[^])/g, (all, quote?: string) => quote ?? all)
    : content;
}
