// Composite literals. An inner literal may leave out its type, and a key may be a field or a value.
import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import { UNKNOWN, elementOf, literalKey, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isLocal } from "./naming.js";

const COLLECTIONS = new Set(["map_type", "slice_type", "array_type", "implicit_length_array_type"]);

export const literalReaders: Readers = {
  composite_literal(node, build) {
    const written = node.field("type");
    const type = build.read(written);
    readElements(node.field("body"), type, written, build);
    return type;
  },
};

/** `written` is the type's syntax, where the literal itself shows it. */
function readElements(
  body: SyntaxNode | undefined,
  type: Term,
  written: SyntaxNode | undefined,
  build: FactsBuilder,
): void {
  const isCollection = written !== undefined && COLLECTIONS.has(written.type);
  const elementType = isCollection ? (written.field("element") ?? written.field("value")) : undefined;
  let element: Term | undefined;

  for (const entry of body?.children ?? []) {
    const isKeyed = entry.type === "keyed_element";
    const key = isKeyed ? entry.field("key")?.first : undefined;
    if (key?.type === "literal_value")
      readElements(key, member(type, PROTOCOL.key), written?.field("key"), build);
    else if (key?.type === "identifier" && !isCollection) readNameKey(key, type, build);
    else build.read(key);

    const value = (isKeyed ? entry.field("value") : entry)?.first;
    if (value?.type !== "literal_value") build.read(value);
    else readElements(value, (element ??= elementOf(type)), elementType, build);
  }
}

/** A named type may be a struct or a map, and only the resolver can tell which. */
function readNameKey(key: SyntaxNode, type: Term, build: FactsBuilder): void {
  const value = isLocal(key.text, build) ? UNKNOWN : build.name(key);
  build.use("write", literalKey(type, key.text, value), key);
}
