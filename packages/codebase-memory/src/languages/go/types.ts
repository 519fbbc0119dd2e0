// Reading a type gives a value of that type. A pointer is treated as the value that it points to, because it has the
// same members.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { builtinOf, instance, member, union, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readFunction } from "./functions.js";
import { isExported } from "./naming.js";

const inner: Reader = (node, build) => build.read(node.first);
const anyOf: Reader = (node, build) => union(build.readAll(node.children));
const slice: Reader = (node, build) => builtinOf("_slice_", build.read(node.field("element")));

const named: Reader = (node, build) =>
  instance(
    build.use("type", readTypeName(node, build), node),
    build.readAll(node.field("type_arguments")?.children),
  );

const anonymous: Reader = (node, build) => {
  const draft = build.declare("", "object");
  readMembers(node, draft, build);
  return draft;
};

export const typeReaders: Readers = {
  type_identifier: named,
  qualified_type: named,
  generic_type: named,
  pointer_type: inner,
  parenthesized_type: inner,
  negated_type: inner,
  type_elem: anyOf,
  type_constraint: anyOf,
  slice_type: slice,
  array_type(node, build, expected) {
    build.read(node.field("length"));
    return slice(node, build, expected);
  },
  implicit_length_array_type: slice,
  map_type: (node, build) =>
    builtinOf("_map_", build.read(node.field("key")), build.read(node.field("value"))),
  channel_type: (node, build) => builtinOf("_channel_", build.read(node.field("value"))),
  struct_type: anonymous,
  interface_type: anonymous,
};

/** Returns the declaration that a type's name refers to, and ignores the type arguments. */
export function readTypeName(node: SyntaxNode, build: FactsBuilder): Term {
  const inside = node.first;
  if (!inside) return build.name(node, "both");
  if (node.type === "qualified_type")
    return member(build.use("read", build.name(inside, "both"), inside), node.field("name")?.text ?? "");
  return readTypeName(inside, build);
}

/** Reads the fields of a struct, or the methods of an interface. */
export function readMembers(type: SyntaxNode, owner: Draft, build: FactsBuilder): void {
  for (const part of (type.child("field_declaration_list") ?? type).children) {
    const names = part.fields("name");
    if (part.type === "method_elem" && names[0]) readInterfaceMethod(part, names[0], owner, build);
    else if (names.length > 0) {
      const value = build.read(part.field("type"));
      for (const name of names) addField(part, name, value, owner, build);
    } else readEmbedded(part, owner, build);
  }
}

function readInterfaceMethod(
  node: SyntaxNode,
  nameNode: SyntaxNode,
  owner: Draft,
  build: FactsBuilder,
): void {
  const draft = owner.add(build.declare(nameNode.text, "function"));
  build.publish(draft, "method", { node, nameNode, isExported: isExported(draft.name) });
  readFunction(node, draft, build);
}

/** The owner gets the members of an embedded type. In a struct, the type is also a field that has the type's name. */
function readEmbedded(node: SyntaxNode, owner: Draft, build: FactsBuilder): void {
  const type = node.field("type") ?? node;
  const value = build.read(type);
  owner.bases.push(value);
  if (owner.role === "interface") build.use("supertype", readTypeName(type, build), type);
  if (node.type !== "field_declaration") return;
  const plain = type.field("type") ?? type;
  addField(node, plain.field("name") ?? plain, value, owner, build);
}

/** The fields of a struct that is written out in a function, such as a table of test cases, are not symbols. */
function addField(
  node: SyntaxNode,
  nameNode: SyntaxNode,
  type: Term,
  owner: Draft,
  build: FactsBuilder,
): void {
  const draft = owner.add(build.declare(nameNode.text, "variable", type));
  const { symbol, role } = build.container;
  if (!symbol || role === "function" || draft.name === "_") return build.local(nameNode);

  const qualifier = [symbol.qualifiedName, ...fieldsAround(node)].join(".");
  const body = node.field("type")?.child("field_declaration_list");
  const isPublic = isExported(draft.name) && symbol.isExported;
  build.publish(draft, "property", { node, nameNode, body, qualifier, isExported: isPublic });
}

/** The names of the fields whose anonymous structs hold this field, the outermost first. */
function fieldsAround(field: SyntaxNode): string[] {
  const names: string[] = [];
  for (let node = field.parent; node && !node.type.endsWith("_spec"); node = node.parent) {
    if (node.type === "field_declaration") names.unshift(node.field("name")?.text ?? "");
  }
  return names;
}
