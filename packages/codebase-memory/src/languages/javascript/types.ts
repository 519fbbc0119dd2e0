// A type is read as a value of that type, so that one resolver serves annotations and expressions alike.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import * as terms from "../../facts/terms.js";
import { EXTERNAL, UNKNOWN, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readFunction } from "./functions.js";
import { specifierInName } from "./grammar-gaps.js";
import { literalType } from "./narrowing.js";
import { readMembers } from "./members.js";
import { propertyName, startOfKey, stringValue } from "./naming.js";

const inner: Reader = (node, build) => build.read(node.first);
const anyOf: Reader = (node, build) => terms.union(build.readAll(node.children));
const named: Reader = (node, build) => terms.instance(useTypeName(node, build));

/** `Parameters<F>` is read as a tuple of this many parameters. */
const FIRST_PARAMETERS = [0, 1, 2, 3];

/** The compiler's own operators on types, which no declaration in a prelude could express. */
const OPERATORS = new Map<string, (operand: Term) => Term>([
  ["ReturnType", (operand) => terms.call(operand)],
  ["InstanceType", (operand) => terms.construct(operand)],
  ["Awaited", terms.awaited],
  ["Parameters", (operand) => terms.tuple(FIRST_PARAMETERS.map((at) => terms.parameterOf(operand, at)))],
]);

export const typeReaders: Readers = {
  type_annotation: inner,
  opting_type_annotation: inner,
  omitting_type_annotation: inner,
  parenthesized_type: inner,
  readonly_type: inner,
  optional_type: inner,
  // Unions and intersections are read alike, because a member of any part may be used on the whole.
  union_type: anyOf,
  intersection_type: anyOf,
  type_identifier: named,
  nested_type_identifier: named,

  predefined_type: (node) => (["any", "unknown", "object"].includes(node.text) ? UNKNOWN : EXTERNAL),
  literal_type(node) {
    const text = stringValue(node.first);
    return text === undefined ? UNKNOWN : literalType(text);
  },
  type_predicate: (node, build) => build.readInside(node) ?? EXTERNAL,
  this_type: (node, build) => build.name(node, "type"),
  array_type: (node, build) => terms.builtinOf("Array", build.read(node.first)),
  tuple_type: (node, build) =>
    terms.tuple(
      node.children.map((part) => {
        if (part.type.endsWith("_parameter")) build.local(part.field("name"));
        return build.read(part.field("type") ?? part);
      }),
    ),
  type_query: (node, build) => terms.valueOf(readQueried(node.first, build)),

  generic_type(node, build) {
    const written = node.field("type_arguments")?.children;
    const args = build.readAll(written);
    const name = node.field("name")?.text ?? "";
    const type = useTypeName(node, build);
    const [operand] = args;
    const isOwn = () => build.scope.find(name) !== undefined;

    const operator = OPERATORS.get(name);
    if (operator && operand && !isOwn()) return operator(operand);
    const keys = operand && (name === "Pick" || name === "Omit") && readKeys(written?.[1], operand, build);
    if (keys && !isOwn()) return name === "Pick" ? terms.pick(operand, keys) : terms.omit(operand, keys);
    return terms.instance(type, args);
  },

  lookup_type(node, build) {
    const [object, key] = node.children;
    const owner = build.read(object);
    build.read(key);
    const position = key?.first?.type === "number" ? Number(key.text) || 0 : undefined;
    if (position !== undefined) return terms.item(owner, position);
    const names = readKeys(key, owner, build) ?? [PROTOCOL.item];
    return terms.valueOf(terms.union(names.map((name) => terms.member(owner, name))));
  },

  conditional_type: (node, build) =>
    build.inScope("block", () => {
      build.readAll([...node.fields("left"), ...node.fields("right")]);
      return terms.union([build.read(node.field("consequence")), build.read(node.field("alternative"))]);
    }),

  infer_type(node, build) {
    build.scope.bind(node.first?.text ?? "", UNKNOWN, "type");
    build.local(node.first);
    build.readAll(node.children.slice(1));
  },

  object_type(node, build) {
    const object = build.declare("", "object");
    readMembers(node, object, object, build);
    // A mapped type keeps the variants of its source apart, so that a test of a tag can still choose among them.
    return terms.union([...object.bases.splice(0), object]);
  },

  constructor_type(node, build) {
    const object = build.declare("", "object");
    readFunction(node, object.add(build.declare(PROTOCOL.construct, "function")), build);
    return object;
  },
};

/**
 * Records each string in a type such as `"a" | "b"` as a use of that field of `owner`. Returns the names, unless the
 * type has other parts too.
 */
function readKeys(node: SyntaxNode | undefined, owner: Term, build: FactsBuilder): string[] | undefined {
  if (node?.type === "union_type") {
    const parts = node.children.map((part) => readKeys(part, owner, build));
    return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
  }
  const key = node?.type === "literal_type" && node.first?.type === "string" ? node.first : undefined;
  const name = propertyName(key);
  if (!key || name === undefined) return undefined;
  build.useAt("type", terms.member(owner, name), startOfKey(key));
  return [name];
}

/** Records a use of the type that a name leads to, and of the namespaces or the enum before its last dot. */
function useTypeName(node: SyntaxNode, build: FactsBuilder): Term {
  const name = (node.type === "generic_type" && node.field("name")) || node;
  for (let part = name.first; part && !part.text.endsWith(")"); part = part.first)
    build.use("type", readTypeName(part, build), part);
  return build.use("type", readTypeName(name, build), name.field("name") ?? name);
}

/** The declaration that a type's name leads to, without its arguments. */
export function readTypeName(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  switch (node?.type) {
    case "generic_type":
      return readTypeName(node.field("name"), build);
    case "type_identifier":
    case "identifier":
    case "call_expression":
      return readImportType(node, build) ?? (node.first ? UNKNOWN : build.name(node, "type"));
    case "nested_type_identifier":
    case "nested_identifier":
    case "member_expression":
      return terms.member(readTypeName(node.first, build), node.children.at(-1)?.text ?? "");
    default:
      return UNKNOWN;
  }
}

function readQueried(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  if (node?.type === "member_expression" && node.text.startsWith("import("))
    return build.use(
      "read",
      terms.member(readQueried(node.first, build), node.field("property")?.text ?? ""),
      node.field("property") ?? node,
    );
  return (node && readImportType(node, build)) ?? build.read(node);
}

/** The module that `import("./cart")` stands for in a type. */
function readImportType(node: SyntaxNode, build: FactsBuilder): Term | undefined {
  const specifier = node.first ? stringValue(node.field("arguments")?.first) : specifierInName(node.text);
  return specifier === undefined ? undefined : build.import(specifier, node);
}
