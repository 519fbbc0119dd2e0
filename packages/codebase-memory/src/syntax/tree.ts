import type { Translation } from "./translation.js";

/** A grammar's names for node types and fields, by their numbers. */
export interface Vocabulary {
  types: readonly string[];
  fields: readonly string[];
}

export const NAMED = 1;
/** A comment, or anything else that the grammar allows everywhere. */
export const EXTRA = 2;
/** Text that the parser could not place, or a token that it had to make up. */
export const BROKEN = 4;

/** A syntax tree as parallel arrays, in source order: a node's descendants directly follow it. */
export class SyntaxTree {
  size = 0;
  /** The index of the first node that the parser could not read, or -1. */
  firstBroken = -1;
  readonly types: Uint16Array;
  readonly fields: Uint16Array;
  readonly flags: Uint8Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly parents: Int32Array;
  /** The index after each node's last descendant. */
  readonly afters: Int32Array;
  /** The text that the lines are counted in. */
  #original: string;
  #lineStarts: number[];
  #origins: readonly number[] | undefined;

  constructor(
    readonly source: string,
    readonly vocabulary: Vocabulary,
    capacity: number,
  ) {
    this.types = new Uint16Array(capacity);
    this.fields = new Uint16Array(capacity);
    this.flags = new Uint8Array(capacity);
    this.starts = new Int32Array(capacity);
    this.ends = new Int32Array(capacity);
    this.parents = new Int32Array(capacity);
    this.afters = new Int32Array(capacity);
    this.#original = source;
    this.#lineStarts = lineStartsOf(source);
  }

  /** Makes lines and columns those of the file that this tree's code was translated from. */
  placeIn({ original, origins }: Translation): void {
    this.#original = original;
    this.#lineStarts = lineStartsOf(original);
    this.#origins = origins;
  }

  get root(): SyntaxNode {
    return new SyntaxNode(this, 0);
  }

  get lineCount(): number {
    return this.#original === "" ? 0 : this.#lineOf(this.#original.length - 1);
  }

  /** The line, from 1, of the first thing that the parser could not read. */
  get firstBrokenLine(): number | undefined {
    return this.firstBroken < 0 ? undefined : new SyntaxNode(this, this.firstBroken).line;
  }

  lineAt(offset: number): number {
    const origin = this.#origins ? (this.#origins[offset] ?? this.#original.length - 1) : offset;
    return this.#lineOf(origin < 0 ? ~origin : origin);
  }

  /** `undefined` in text that a translation added. */
  placeAt(offset: number): { line: number; column: number } | undefined {
    const origin = this.#origins ? (this.#origins[offset] ?? -1) : offset;
    if (origin < 0) return undefined;
    const line = this.#lineOf(origin);
    return { line, column: origin - (this.#lineStarts[line - 1] ?? 0) + 1 };
  }

  #lineOf(offset: number): number {
    let low = 0;
    let high = this.#lineStarts.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  typeAt(index: number): string {
    return this.vocabulary.types[this.types[index] ?? 0] ?? "ERROR";
  }

  fieldAt(index: number): string {
    return this.vocabulary.fields[this.fields[index] ?? 0] ?? "";
  }

  flagsAt(index: number): number {
    return this.flags[index] ?? 0;
  }

  isCommentAt(index: number): boolean {
    return this.flags[index] === (NAMED | EXTRA);
  }

  after(index: number): number {
    return this.afters[index] ?? this.size;
  }
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

/** A handle on one node of a `SyntaxTree`, cheap to make and to drop. */
export class SyntaxNode {
  constructor(
    readonly tree: SyntaxTree,
    readonly index: number,
  ) {}

  get type(): string {
    return this.tree.typeAt(this.index);
  }

  /** The name of the field that this node fills in its parent, or an empty string. */
  get role(): string {
    return this.tree.fieldAt(this.index);
  }

  get start(): number {
    return this.tree.starts[this.index] ?? 0;
  }

  get end(): number {
    return this.tree.ends[this.index] ?? 0;
  }

  get text(): string {
    return this.tree.source.slice(this.start, this.end);
  }

  get line(): number {
    return this.tree.lineAt(this.start);
  }

  get endLine(): number {
    return this.tree.lineAt(Math.max(this.start, this.end - 1));
  }

  get isComment(): boolean {
    return this.tree.isCommentAt(this.index);
  }

  get parent(): SyntaxNode | undefined {
    return this.index === 0 ? undefined : new SyntaxNode(this.tree, this.tree.parents[this.index] ?? 0);
  }

  /** The sibling before this one, be it a comment or punctuation. */
  get previous(): SyntaxNode | undefined {
    const { parents } = this.tree;
    const parent = parents[this.index] ?? 0;
    let index = this.index - 1;
    if (index <= parent) return undefined;
    while (parents[index] !== parent) index = parents[index] ?? 0;
    return new SyntaxNode(this.tree, index);
  }

  /** The sibling after this one, be it a comment or punctuation. */
  get next(): SyntaxNode | undefined {
    const { tree } = this;
    const index = tree.after(this.index);
    const isSibling = index < tree.size && tree.parents[index] === tree.parents[this.index];
    return isSibling ? new SyntaxNode(tree, index) : undefined;
  }

  /** The named children, without comments. */
  get children(): SyntaxNode[] {
    const { tree } = this;
    const found: SyntaxNode[] = [];
    for (let at = this.index + 1, end = tree.after(this.index); at < end; at = tree.after(at)) {
      if (tree.flagsAt(at) === NAMED) found.push(new SyntaxNode(tree, at));
    }
    return found;
  }

  get first(): SyntaxNode | undefined {
    const { tree } = this;
    for (let at = this.index + 1, end = tree.after(this.index); at < end; at = tree.after(at)) {
      if (tree.flagsAt(at) === NAMED) return new SyntaxNode(tree, at);
    }
    return undefined;
  }

  field(name: string): SyntaxNode | undefined {
    const { tree } = this;
    for (let at = this.index + 1, end = tree.after(this.index); at < end; at = tree.after(at)) {
      if (tree.fieldAt(at) === name) return new SyntaxNode(tree, at);
    }
    return undefined;
  }

  fields(name: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === name);
  }

  /** The first child of a type; a keyword or a mark is of the type that spells it. */
  child(type: string): SyntaxNode | undefined {
    const { tree } = this;
    for (let at = this.index + 1, end = tree.after(this.index); at < end; at = tree.after(at)) {
      if (tree.typeAt(at) === type) return new SyntaxNode(tree, at);
    }
    return undefined;
  }

  has(type: string): boolean {
    return this.child(type) !== undefined;
  }
}
