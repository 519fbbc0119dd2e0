// An annotation is an ordinary expression to the grammar, and is read here as a value of the type it names.
import type { FactsBuilder } from "../../facts/builder.js";
import * as terms from "../../facts/terms.js";
import { UNKNOWN, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";

const FIRST_ARGUMENT = words(
  "Optional Annotated Final ClassVar Required NotRequired InitVar ReadOnly Mapped",
);

/** Maps each generic container of the standard library to the prelude's type that behaves like it. */
const CONTAINERS = new Map(
  Object.entries({
    list: "List Sequence MutableSequence Iterable Collection Set AbstractSet MutableSet FrozenSet Deque deque",
    iterator: "Iterator Generator AsyncIterable AsyncIterator AsyncGenerator",
    dict: "Dict Mapping MutableMapping DefaultDict defaultdict OrderedDict ChainMap WeakKeyDictionary",
    awaitable: "Awaitable Future Task ContextManager AsyncContextManager AbstractContextManager",
  }).flatMap(([standIn, names]) => names.split(" ").map((name) => [name, standIn] as const)),
);

export function readAnnotation(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  switch (node?.type) {
    case "type":
    case "parenthesized_expression":
      return readAnnotation(node.first, build);
    case "binary_operator":
    case "union_type":
      return terms.union(node.children.map((side) => readAnnotation(side, build)));
    case "string":
      return readQuoted(node, build);
    case "subscript":
    case "generic_type":
      return readGeneric(node, build);
    case "identifier":
    case "attribute":
    case "member_type":
      return applied(node.text, useDotted(node.text, node.start, node, build), [], build);
    case "call":
      return terms.instance(build.read(node));
    case "list":
    case "tuple":
    case "splat_type":
      for (const part of node.children) readAnnotation(part, build);
      return UNKNOWN;
    default:
      build.read(node);
      return UNKNOWN;
  }
}

/** Splits `A[B, C]` into its subject and its arguments. The grammar has two kinds of node for this. */
export function genericParts(node: SyntaxNode): { subject: SyntaxNode | undefined; args: SyntaxNode[] } {
  const args = node.type === "subscript" ? node.fields("subscript") : node.child("type_parameter")?.children;
  return {
    subject: node.first,
    args: (args ?? []).map((arg) => (arg.type === "type" ? (arg.first ?? arg) : arg)),
  };
}

/** Whether the right side of an assignment is a type, so that the assignment names a type. */
export function looksLikeType(node: SyntaxNode): boolean {
  const name = node.type === "subscript" ? lastName(node.first?.text ?? "") : "";
  return (
    /^(Union|Callable|Type|Tuple|type|tuple|list|dict|set|QuerySet)$/.test(name) ||
    FIRST_ARGUMENT.has(name) ||
    CONTAINERS.has(name)
  );
}

function readGeneric(node: SyntaxNode, build: FactsBuilder): Term {
  const { subject, args } = genericParts(node);
  if (!subject) return UNKNOWN;
  const name = lastName(subject.text);
  const type = useDotted(subject.text, subject.start, subject, build);
  if (name === "Literal") {
    build.readAll(args);
    return terms.EXTERNAL;
  }
  if (name === "Callable") return readCallable(args, build);
  if (name === "Annotated") build.readAll(args.splice(1));

  const types = args.map((arg) => readAnnotation(arg, build));
  if (name === "tuple" || name === "Tuple") {
    return args[1]?.type === "ellipsis" ? terms.builtinOf("list", ...types.slice(0, 1)) : terms.tuple(types);
  }
  return applied(name, type, types, build);
}

/** The special forms of `typing` are recognised by name, however they were imported. */
function applied(written: string, type: Term, args: Term[], build: FactsBuilder): Term {
  const name = lastName(written);
  const [argument = UNKNOWN] = args;
  if (name === "Any" || name === "object") return UNKNOWN;
  if (name === "Self") return build.scope.find("(self)")?.meanings[0]?.term ?? UNKNOWN;
  if (name === "Union") return terms.union(args);
  if (args.length > 0 && FIRST_ARGUMENT.has(name)) return argument;
  if (args.length > 0 && (name === "type" || name === "Type")) return terms.classOf(argument);
  if (name === "Coroutine") return terms.builtinOf("awaitable", args[2] ?? UNKNOWN);

  const own = terms.instance(type, args);
  const standIn = CONTAINERS.get(name);
  // The project may have a `Sequence` of its own.
  return standIn ? terms.first(own, terms.builtinOf(standIn, ...args)) : own;
}

function readCallable([parameters, result]: SyntaxNode[], build: FactsBuilder): Term {
  const callable = build.declare("", "function");
  if (parameters?.type !== "list") readAnnotation(parameters, build);
  callable.signatures.push({
    typeParameters: [],
    parameters:
      parameters?.type === "list" ? parameters.children.map((each) => readAnnotation(each, build)) : [],
    returns: readAnnotation(result, build),
  });
  return callable;
}

const MAX_QUOTED_LENGTH = 300;
const QUOTED_PIECE = /[\p{L}_][\p{L}\d_.]*|[[\],|]/gu;

/** Reads a forward reference, such as `"Node"`, `"Optional[Node]"` or `"list[Node] | None"`. */
function readQuoted(node: SyntaxNode, build: FactsBuilder): Term {
  const content = node.child("string_content");
  // The strings of a `Literal` are not names.
  const text = content?.text
    .slice(0, MAX_QUOTED_LENGTH)
    .replace(/(["']).*?\1/g, (all) => " ".repeat(all.length));
  const found = [...(text?.matchAll(QUOTED_PIECE) ?? [])].reverse();
  const pieces = found.map(([piece]) => piece);

  const readUnion = (): Term => {
    const choices = [readOne()];
    while (pieces.at(-1) === "|" && pieces.pop()) choices.push(readOne());
    return terms.union(choices);
  };
  const readOne = (): Term => {
    const name = /^[[\],|]/.test(pieces.at(-1) ?? ",") ? undefined : pieces.pop();
    const start = (content?.start ?? 0) + (found[pieces.length]?.index ?? 0);
    const args: Term[] = [];
    if (pieces.at(-1) === "[") {
      while (pieces.pop() !== "]" && pieces.length > 0) args.push(readUnion());
    }
    if (name === undefined || name === "None") return UNKNOWN;
    return applied(name, useDotted(name, start, node, build), args, build);
  };
  return readUnion();
}

/** Records each part of a name such as `a.b.C`, which starts at the position `start` within the node `at`. */
function useDotted(text: string, start: number, at: SyntaxNode, build: FactsBuilder): Term {
  if (!text.includes(".")) return build.useAt("type", build.name(at, "type", text), start);
  let named: Term | undefined;
  for (const { 0: part, index } of text.matchAll(/[^.\s\\]+/g)) {
    const target = named ? terms.member(named, part) : build.name(at, "type", part);
    named = build.useAt("type", target, start + index);
  }
  return named ?? UNKNOWN;
}

export function lastName(dotted: string): string {
  return dotted.slice(dotted.lastIndexOf(".") + 1);
}
