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
  memory: ArrayBufferLike,
  root: number,
  source: string,
  vocabulary: Vocabulary,
): SyntaxTree {
  const view = new DataView(memory);
  const u8 = (address: number) => view.getUint8(address);
  const u16 = (address: number) => view.getUint16(address, true);
  const u32 = (address: number) => view.getInt32(address, true);

  const language = u32(root + SUBTREE_BYTES);
  const hasFields = u32(language + LANGUAGE.fieldCount) > 0;
  const aliasRow = u16(language + LANGUAGE.aliasRow);
  const aliases = u32(language + LANGUAGE.aliases);
  const fieldSlices = u32(language + LANGUAGE.fieldSlices);
  const fieldEntries = u32(language + LANGUAGE.fieldEntries);
  const metadata = u32(language + LANGUAGE.metadata);

  const isInline = (subtree: number) => (u8(subtree + TOKEN.bits) & TOKEN_BITS.inline) !== 0;
  const isExtra = (subtree: number) =>
    isInline(subtree)
      ? u8(subtree + TOKEN.bits) & TOKEN_BITS.extra
      : u16(u32(subtree) + NODE.bits) & NODE_BITS.extra;

  const hasChildren = !isInline(root) && u32(u32(root) + NODE.childCount) > 0;
  const tree = new SyntaxTree(source, vocabulary, 1 + (hasChildren ? u32(u32(root) + NODE.descendants) : 0));

  function fieldOf(production: number, position: number): number {
    const slice = fieldSlices + production * 4;
    const first = fieldEntries + u16(slice) * 4;
    for (let entry = first, end = first + u16(slice + 2) * 4; entry < end; entry += 4) {
      const isInherited = u8(entry + 3) !== 0;
      if (!isInherited && u8(entry + 2) === position) return u16(entry);
    }
    return 0;
  }

  /** Adds a node, unless the grammar hides it. Returns its index, or -1. */
  function add(
    symbol: number,
    flags: number,
    field: number,
    parent: number,
    start: number,
    end: number,
  ): number {
    const isError = symbol === ERROR_SYMBOL;
    const isVisible = isError || (symbol !== ERROR_REPEAT_SYMBOL && u8(metadata + symbol * 3) !== 0);
    if (!isVisible && tree.size > 0) return -1;

    const index = tree.size++;
    tree.types[index] = symbol;
    tree.fields[index] = field;
    tree.flags[index] = flags | (isError ? NAMED | BROKEN : u8(metadata + symbol * 3 + 1) * NAMED);
    tree.parents[index] = parent;
    // tree-sitter counts the bytes of UTF-16.
    tree.starts[index] = start >> 1;
    tree.ends[index] = end >> 1;
    tree.afters[index] = index + 1;
    return index;
  }

  /** Copies a subtree whose leading white space starts at `offset`, and returns the offset after it. */
  function copy(
    subtree: number,
    offset: number,
    alias: number,
    field: number,
    parent: number,
    depth: number,
  ): number {
    if (isInline(subtree)) {
      const bits = u8(subtree + TOKEN.bits);
      const flags = (bits & TOKEN_BITS.extra ? EXTRA : 0) | (bits & TOKEN_BITS.missing ? BROKEN : 0);
      const start = offset + u8(subtree + TOKEN.padding);
      const end = start + u8(subtree + TOKEN.size);
      add(alias || u8(subtree + TOKEN.symbol), flags, field, parent, start, end);
      return end;
    }
    if (depth > MAX_DEPTH) throw tooDeep();

    const node = u32(subtree);
    const bits = u16(node + NODE.bits);
    const flags = (bits & NODE_BITS.extra ? EXTRA : 0) | (bits & NODE_BITS.missing ? BROKEN : 0);
    const start = offset + u32(node + NODE.padding);
    const end = start + u32(node + NODE.size);
    const index = add(alias || u16(node + NODE.symbol), flags, field, parent, start, end);

    const childCount = u32(node + NODE.childCount);
    if (childCount === 0) return end;

    // A hidden node's children take its place, and its field unless they have their own.
    const childParent = index < 0 ? parent : index;
    const inheritedField = index < 0 ? field : 0;
    const production = u16(node + NODE.production);
    let position = 0;
    let at = offset;
    for (let child = node - childCount * SUBTREE_BYTES; child < node; child += SUBTREE_BYTES) {
      if (isExtra(child)) {
        at = copy(child, at, 0, 0, childParent, depth + 1);
        continue;
      }
      const childAlias = production && u16(aliases + (production * aliasRow + position) * 2);
      const ownField = production && hasFields ? fieldOf(production, position) : 0;
      at = copy(child, at, childAlias, ownField || inheritedField, childParent, depth + 1);
      position++;
    }
    if (index >= 0) tree.afters[index] = tree.size;
    return end;
  }

  copy(root, 0, 0, 0, 0, 0);
  return tree;
}

function tooDeep(): AmkError {
  return new AmkError("file_too_deep", `nested more than ${MAX_DEPTH} levels deep`, {
    hint: "List it in .agentignore.",
  });
}
