import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import * as terms from "../../facts/terms.js";
import { EXTERNAL, UNKNOWN, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { lastName, readAnnotation } from "./annotations.js";
import { readDottedString } from "./dotted-strings.js";
import { useKey } from "./keys.js";
import { useKeyword } from "./keywords.js";
import { readModelCall, withCurrentUser } from "./models.js";

/** The elements of a long collection are alike, so its first few give their type. */
const SAMPLED_ELEMENTS = 4;

const OPERATOR_METHODS = new Map(
  Object.entries({
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "truediv",
    "%": "mod",
    "|": "or",
    "&": "and",
    "@": "matmul",
  }),
);

/** The methods of a dictionary whose first argument is a key. */
const KEY_METHODS = new Set(["get", "pop", "setdefault"]);

/** `Box[int]()` makes a `Box`, while `handlers[key]()` and `HANDLERS[key]()` call an element. */
const CLASS_NAME = /^_*[A-Z]\w*[a-z]\w*$/;

const literal: Reader = (node, build) => build.readInside(node) ?? EXTERNAL;
const sampled = (values: Term[]) => terms.union(values.slice(0, SAMPLED_ELEMENTS));
const list: Reader = (node, build, expected) => {
  const element = expected === UNKNOWN ? UNKNOWN : terms.elementOf(expected);
  return terms.builtinOf("list", sampled(node.children.map((each) => build.read(each, element))));
};
const tuple: Reader = (node, build) =>
  terms.tuple(build.readAll(node.children).slice(0, 2 * SAMPLED_ELEMENTS));

export const expressionReaders: Readers = {
  identifier(node, build) {
    const name = build.name(node);
    build.use("read", name, node);
    // A parameter or a variable of this name may hold anything.
    const isImported =
      name.name === "current_user" && build.scope.find(name.name) === build.moduleScope.own(name.name);
    return isImported ? withCurrentUser(node, name) : name;
  },
  attribute: (node, build) =>
    withCurrentUser(node, build.use("read", readAttribute(node, build), node.field("attribute") ?? node)),
  parenthesized_expression: (node, build, expected) => build.read(node.first, expected),
  keyword_argument: (node, build) => void build.read(node.field("value")),
  await: (node, build) => terms.awaited(build.read(node.first)),

  string(node, build) {
    readDottedString(node, build);
    return build.readInside(node) ?? EXTERNAL;
  },
  concatenated_string: literal,
  integer: () => EXTERNAL,
  float: () => EXTERNAL,
  list,
  set: list,
  tuple,
  expression_list: tuple,

  dictionary(node, build, expected) {
    const anyValue = expected === UNKNOWN ? UNKNOWN : terms.call(terms.member(expected, "__getitem__"));
    const values = node.children.map((entry) => {
      build.read(entry.first);
      const field = useKey("write", expected, entry.field("key"), build);
      return build.read(entry.field("value"), field === UNKNOWN ? anyValue : terms.first(field, anyValue));
    });
    return terms.builtinOf("dict", UNKNOWN, sampled(values));
  },

  binary_operator(node, build) {
    const [left = UNKNOWN] = build.readAll(node.children);
    const method = OPERATOR_METHODS.get(node.field("operator")?.type ?? "");
    return method === undefined ? UNKNOWN : terms.call(terms.member(left, `__${method}__`));
  },

  subscript(node, build) {
    const subject = build.read(node.field("value"));
    const [index, ...more] = node.fields("subscript");
    build.readAll(index ? [index, ...more] : []);
    if (index?.type === "slice") return subject;
    const position = index?.type === "integer" ? Number(index.text) : Number.NaN;
    const looked = terms.call(terms.member(subject, "__getitem__"));
    const field = useKey(
      node.role === "left" && node.parent?.type.endsWith("assignment") ? "write" : "read",
      subject,
      index,
      build,
    );
    if (field !== UNKNOWN) return terms.first(terms.valueOf(field), looked);
    return Number.isInteger(position) ? terms.first(looked, terms.item(subject, position)) : looked;
  },

  call(node, build) {
    const calleeNode = node.field("function");
    const list = node.field("arguments");
    const args = list?.type === "argument_list" ? list.children : list ? [list] : [];
    const name = calleeNode?.type === "identifier" || calleeNode?.type === "attribute" ? calleeNode.text : "";

    if (name === "super" || (name === "type" && args.length === 1)) build.local(calleeNode);
    if (name === "super") build.readAll(args.slice(1));
    if (name === "super")
      return terms.superOf(args[0] ? terms.instance(build.read(args[0])) : enclosingInstance(node, build));
    if (name === "type" && args.length === 1) return terms.classOf(build.read(args[0]));

    const callee = readCallee(calleeNode, build);
    const values: Term[] = [];
    for (const argument of args) {
      const keyword = argument.type === "keyword_argument" ? argument.field("name") : undefined;
      if (keyword) useKeyword(keyword, { calleeNode, callee, firstArgument: values[0] }, build);
      values.push(build.read(argument, terms.parameterOf(callee, values.length)));
    }
    const result = terms.call(
      callee,
      values.slice(0, args.findLastIndex(({ type }) => type !== "keyword_argument") + 1),
    );

    if (callee.op === "member" && KEY_METHODS.has(String(callee.label))) {
      const field = useKey("read", callee.operands[0] ?? UNKNOWN, args[0], build);
      if (field !== UNKNOWN) return terms.first(terms.valueOf(field), result);
    }
    if (lastName(name) === "cast" && args.length === 2)
      return terms.first(result, readAnnotation(args[0], build));
    if (/^(copy\.)?(deep)?copy$/.test(name) && values[0]) return terms.first(result, values[0]);
    return readModelCall(name, args, result, build);
  },
};

/**
 * Returns what a `for` loop gets from a value: the element of a builtin collection, or what the value's `__iter__`
 * yields.
 */
export function iterated(value: Term): Term {
  const iterator = terms.call(terms.member(value, "__iter__"));
  return terms.first(
    terms.elementOf(iterator),
    terms.call(terms.member(iterator, "__next__")),
    terms.elementOf(value),
  );
}

/** Reads what is being called, and records the call on the line of its name. */
export function readCallee(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  switch (node?.type) {
    case "identifier":
      return build.use("call", build.name(node), node);
    case "attribute":
      return build.use("call", readAttribute(node, build), node.field("attribute") ?? node);
    // The grammar reads `*f(x)` as a call of `*f`.
    case "list_splat":
      return readCallee(node.first, build);
    case "subscript": {
      const subject = node.field("value");
      if (!CLASS_NAME.test(lastName(subject?.text ?? ""))) return build.read(node);
      build.readAll(node.fields("subscript"));
      // A table of classes may be named like a class too.
      const named = readCallee(subject, build);
      return terms.first(
        terms.classOf(terms.instance(named)),
        terms.call(terms.member(named, "__getitem__")),
      );
    }
    default:
      return build.read(node);
  }
}

function readAttribute(node: SyntaxNode, build: FactsBuilder): Term {
  const objectNode = node.field("object");
  const object = build.read(objectNode?.type === "list_splat" ? objectNode.first : objectNode);
  const name = node.field("attribute")?.text ?? "";
  return name === "__class__" ? terms.classOf(object) : terms.member(object, name);
}

function enclosingInstance(node: SyntaxNode, build: FactsBuilder): Term {
  return build.name(node, "value", "(self)");
}
