// Copies a parse result out of tree-sitter's WebAssembly memory. Walking it with the public cursor costs as
// much as the parse itself, since every step crosses into WebAssembly; reading the structs costs a tenth.
// The runtime is pinned and bundled, and a test compares this copy with the cursor's, node for node.
import { AmkError } from "@amk/core";
import { BROKEN, EXTRA, NAMED, SyntaxTree, type Vocabulary } from "./tree.js";

/** Byte offsets in tree-sitter's `SubtreeHeapData`. */
const NODE = { padding: 4, size: 16, childCount: 36, symbol: 40, bits: 44, descendants: 56, production: 66 };
const NODE_BITS = { extra: 1 << 2, missing: 1 << 9 };

/** Byte offsets in `SubtreeInlineData`: a small token, packed into the place of a pointer. */
const TOKEN = { bits: 0, symbol: 1, padding: 6, size: 7 };
const TOKEN_BITS = { inline: 1 << 0, extra: 1 << 3, missing: 1 << 5 };

/** Byte offsets in `TSLanguage`. */
const LANGUAGE = {
  fieldCount: 32,
  aliasRow: 36,
  fieldSlices: 64,
  fieldEntries: 68,
  metadata: 72,
  aliases: 84,
};

const SUBTREE_BYTES = 8;
const ERROR_SYMBOL = 0xffff;
const ERROR_REPEAT_SYMBOL = 0xfffe;

/** Deep enough for any expression that a person or a generator writes; shallow enough to recurse on. */
const MAX_DEPTH = 3_000;

/** `root` is the address of the root subtree, which tree-sitter gives as the root node's `id`. */
export function flatten(
  buffer: ArrayBufferLike,
  root: number,
  source: string,
  vocabulary: Vocabulary,
): SyntaxTree {
  const memory = new DataView(buffer);
  const isToken = (memory.getUint8(root + TOKEN.bits) & TOKEN_BITS.inline) !== 0;
  const node = memory.getInt32(root, true);
  const hasChildren = !isToken && memory.getInt32(node + NODE.childCount, true) > 0;
  const descendants = hasChildren ? memory.getInt32(node + NODE.descendants, true) : 0;

  const tree = new SyntaxTree(source, vocabulary, 1 + descendants);
  const language = memory.getInt32(root + SUBTREE_BYTES, true);
  new Copier(memory, language, tree).copy(root, 0, 0, 0, 0, 0);
  return tree;
}

class Copier {
  // Where the grammar's tables are.
  readonly #aliases: number;
  readonly #aliasRow: number;
  /** Zero in a grammar without fields. */
  readonly #fieldSlices: number;
  readonly #fieldEntries: number;
  readonly #metadata: number;

  constructor(
    private readonly memory: DataView,
    language: number,
    private readonly tree: SyntaxTree,
  ) {
    const word = (offset: number) => memory.getInt32(language + offset, true);
    this.#aliases = word(LANGUAGE.aliases);
    this.#aliasRow = memory.getUint16(language + LANGUAGE.aliasRow, true);
    this.#fieldSlices = word(LANGUAGE.fieldCount) > 0 ? word(LANGUAGE.fieldSlices) : 0;
    this.#fieldEntries = word(LANGUAGE.fieldEntries);
    this.#metadata = word(LANGUAGE.metadata);
  }

  /** Copies a subtree whose leading white space starts at `offset`, and returns the offset after it. */
  copy(subtree: number, offset: number, alias: number, field: number, parent: number, depth: number): number {
    const { memory, tree } = this;
    const tokenBits = memory.getUint8(subtree + TOKEN.bits);
    if (tokenBits & TOKEN_BITS.inline) {
      const flags =
        (tokenBits & TOKEN_BITS.extra ? EXTRA : 0) | (tokenBits & TOKEN_BITS.missing ? BROKEN : 0);
      const start = offset + memory.getUint8(subtree + TOKEN.padding);
      const end = start + memory.getUint8(subtree + TOKEN.size);
      this.#add(alias || memory.getUint8(subtree + TOKEN.symbol), flags, field, parent, start, end);
      return end;
    }
    if (depth > MAX_DEPTH) throw tooDeep();

    const node = memory.getInt32(subtree, true);
    const bits = memory.getUint16(node + NODE.bits, true);
    const flags = (bits & NODE_BITS.extra ? EXTRA : 0) | (bits & NODE_BITS.missing ? BROKEN : 0);
    const start = offset + memory.getInt32(node + NODE.padding, true);
    const end = start + memory.getInt32(node + NODE.size, true);
    const symbol = alias || memory.getUint16(node + NODE.symbol, true);
    const index = this.#add(symbol, flags, field, parent, start, end);

    const childCount = memory.getInt32(node + NODE.childCount, true);
    if (childCount === 0) return end;

    // A hidden node's children take its place, and its field unless they have their own.
    const childParent = index < 0 ? parent : index;
    const inheritedField = index < 0 ? field : 0;
    const production = memory.getUint16(node + NODE.production, true);
    let position = 0;
    let at = offset;
    for (let child = node - childCount * SUBTREE_BYTES; child < node; child += SUBTREE_BYTES) {
      let childAlias = 0;
      let childField = 0;
      if (!this.#isExtra(child)) {
        childAlias = production && this.#aliasOf(production, position);
        childField = (production && this.#fieldOf(production, position)) || inheritedField;
        position++;
      }
      at = this.copy(child, at, childAlias, childField, childParent, depth + 1);
    }
    if (index >= 0) tree.afters[index] = tree.size;
    return end;
  }

  /** Adds a node, unless the grammar hides it. Returns its index, or -1. */
  #add(symbol: number, flags: number, field: number, parent: number, start: number, end: number): number {
    const { memory, tree } = this;
    const metadata = this.#metadata + symbol * 3;
    const isError = symbol === ERROR_SYMBOL;
    const isVisible = isError || (symbol !== ERROR_REPEAT_SYMBOL && memory.getUint8(metadata) !== 0);
    if (!isVisible && tree.size > 0) return -1;

    const index = tree.size++;
    if (tree.firstBroken < 0 && (isError || flags & BROKEN)) tree.firstBroken = index;
    tree.types[index] = symbol;
    tree.fields[index] = field;
    tree.flags[index] = flags | (isError ? NAMED | BROKEN : memory.getUint8(metadata + 1) * NAMED);
    tree.parents[index] = parent;
    // tree-sitter counts the bytes of UTF-16.
    tree.starts[index] = start >> 1;
    tree.ends[index] = end >> 1;
    tree.afters[index] = index + 1;
    return index;
  }

  #isExtra(subtree: number): boolean {
    const { memory } = this;
    const tokenBits = memory.getUint8(subtree + TOKEN.bits);
    if (tokenBits & TOKEN_BITS.inline) return (tokenBits & TOKEN_BITS.extra) !== 0;
    return (memory.getUint16(memory.getInt32(subtree, true) + NODE.bits, true) & NODE_BITS.extra) !== 0;
  }

  #aliasOf(production: number, position: number): number {
    return this.memory.getUint16(this.#aliases + (production * this.#aliasRow + position) * 2, true);
  }

  #fieldOf(production: number, position: number): number {
    if (this.#fieldSlices === 0) return 0;
    const { memory } = this;
    const slice = this.#fieldSlices + production * 4;
    const first = this.#fieldEntries + memory.getUint16(slice, true) * 4;
    for (let entry = first, end = first + memory.getUint16(slice + 2, true) * 4; entry < end; entry += 4) {
      const isInherited = memory.getUint8(entry + 3) !== 0;
      if (!isInherited && memory.getUint8(entry + 2) === position) return memory.getUint16(entry, true);
    }
    return 0;
  }
}

function tooDeep(): AmkError {
  return new AmkError("file_too_deep", `nested more than ${MAX_DEPTH} levels deep`, {
    hint: "List it in .agentignore.",
  });
}
