import { NAMED, SyntaxTree, type Vocabulary } from "./tree.js";

export interface Token<Type extends string> {
  type: Type;
  start: number;
  end: number;
}

/** Builds a syntax tree for a language that has a parser of its own in place of a grammar. */
export class TreeWriter<Type extends string> {
  readonly tree: SyntaxTree;
  readonly #open: number[] = [];
  #end = 0;

  /** `capacity` is the most nodes that the tree can have. */
  constructor(source: string, vocabulary: Vocabulary & { types: readonly Type[] }, capacity: number) {
    this.tree = new SyntaxTree(source, vocabulary, capacity);
  }

  get openType(): string {
    return this.tree.typeAt(this.#open.at(-1) ?? 0);
  }

  open(type: Type, start: number): void {
    const { tree } = this;
    const index = tree.size++;
    tree.types[index] = tree.vocabulary.types.indexOf(type);
    tree.flags[index] = NAMED;
    tree.starts[index] = start;
    tree.parents[index] = this.#open.at(-1) ?? 0;
    this.#open.push(index);
  }

  close(end = this.#end): void {
    const index = this.#open.pop() ?? 0;
    this.tree.ends[index] = this.#end = end;
    this.tree.afters[index] = this.tree.size;
  }

  token({ type, start, end }: Token<Type>, inside: readonly Token<Type>[] = []): void {
    this.open(type, start);
    for (const token of inside) this.token(token);
    this.close(end);
  }
}
