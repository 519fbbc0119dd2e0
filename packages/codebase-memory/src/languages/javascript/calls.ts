import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import * as terms from "../../facts/terms.js";
import { UNKNOWN, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isTuple, readElements, readMember, readSubscript, typeArguments } from "./expressions.js";
import { stringValue } from "./naming.js";

export const callReaders: Readers = {
  call_expression(node, build, expected) {
    const callee = node.field("function");
    const args = node.field("arguments");
    const specifier = stringValue(args?.first);
    if (specifier !== undefined && callee?.text === "require") return build.import(specifier, node);
    if (specifier !== undefined && callee?.type === "import") {
      const module = build.import(specifier, node);
      // In a type, `import("./cart").Cart` names an export, and there is no promise.
      const member = node.role === "object" ? node.parent?.field("property")?.text : undefined;
      const isInType = member !== undefined && !["then", "catch", "finally"].includes(member);
      // A router or a loader that is given `() => import("./Page")` uses the default export.
      if (isReturned(node)) build.use("read", terms.key(module, "default"), node);
      return isInType ? module : terms.builtinOf("Promise", module);
    }
    return readForwardingCall(callee, args, expected, build) ?? readCall(node, callee, build);
  },

  new_expression(node, build) {
    const callee = terms.specialize(readCallee(node.field("constructor"), build), typeArguments(node, build));
    return terms.construct(callee, readArguments(node, callee, build));
  },

  decorator(node, build) {
    if (node.first?.type === "call_expression") build.read(node.first);
    else readCallee(node.first, build);
  },
};

function isReturned({ parent, role }: SyntaxNode): boolean {
  if (parent?.type === "await_expression" || parent?.type === "parenthesized_expression")
    return isReturned(parent);
  return parent?.type === "return_statement" || (parent?.type === "arrow_function" && role === "body");
}

/** Reads one of the calls that return their argument in some form, which no prelude can describe. */
function readForwardingCall(
  callee: SyntaxNode | undefined,
  args: SyntaxNode | undefined,
  expected: Term,
  build: FactsBuilder,
): Term | undefined {
  const argument = args?.first;
  const readArgument = (wanted: Term) => {
    readCallee(callee, build);
    return build.read(argument, wanted);
  };
  // A store's selector gets its state from the call around this one.
  if (argument?.type === "arrow_function" && callee?.type === "identifier" && callee.text === "useShallow")
    return readArgument(expected);
  if (argument?.type !== "object" && argument?.type !== "array") return undefined;

  const name = callee?.text;
  if (name === "Object.freeze") return readArgument(expected);
  if (name === "Promise.resolve") return terms.builtinOf("Promise", readArgument(terms.awaited(expected)));
  if (name !== "Promise.all" || !isTuple(argument)) return undefined;
  readCallee(callee, build);
  return terms.builtinOf("Promise", terms.tuple(readElements(argument, UNKNOWN, build).map(terms.awaited)));
}

function readCall(node: SyntaxNode, calleeNode: SyntaxNode | undefined, build: FactsBuilder): Term {
  const method = calleeNode?.type === "member_expression" ? calleeNode.field("property")?.text : undefined;
  const isIndirect = method === "call" || method === "apply";
  if (calleeNode && (isIndirect || method === "bind")) {
    // This is either a function's own `call`, `apply` or `bind`, or an ordinary method of that name.
    const subject = build.read(calleeNode.field("object"));
    const ordinary = terms.member(subject, method);
    build.use(
      "call",
      isIndirect ? terms.first(ordinary, terms.member(subject, PROTOCOL.itself)) : ordinary,
      calleeNode.field("property") ?? node,
    );
    const result = terms.call(ordinary, readArguments(node, ordinary, build));
    return terms.first(result, isIndirect ? terms.call(subject) : terms.member(subject, PROTOCOL.itself));
  }

  const named = readCallee(calleeNode, build);
  const callee = terms.specialize(named, typeArguments(node, build));
  const result = terms.call(callee, readArguments(node, callee, build));
  // TypeScript's grammar reads `await f<T>(x)` as a call of `await f`.
  return calleeNode?.type === "await_expression" ? terms.awaited(result) : result;
}

/** Reads what is being called, and records the call on the line of its name. */
export function readCallee(
  node: SyntaxNode | undefined,
  build: FactsBuilder,
  role: "call" | "render" = "call",
): Term {
  switch (node?.type) {
    case "identifier":
    case "super":
      return build.use(role, build.name(node), node);
    case "member_expression":
      return build.use(role, readMember(node, build), node.field("property") ?? node);
    case "subscript_expression":
      return readSubscript(node, build, "call");
    case "non_null_expression":
    case "parenthesized_expression":
    case "await_expression":
      return readCallee(node.first, build);
    case "as_expression":
    case "satisfies_expression": {
      const [actual, asserted] = [readCallee(node.first, build), build.read(node.children[1])];
      return asserted === UNKNOWN || node.type === "satisfies_expression" ? actual : asserted;
    }
    case "sequence_expression":
      build.readAll(node.children.slice(0, -1));
      return readCallee(node.children.at(-1), build);
    default:
      return build.read(node);
  }
}

function readArguments(node: SyntaxNode, callee: Term, build: FactsBuilder): Term[] {
  const list = node.field("arguments");
  if (list?.type !== "arguments") return build.readInside(list) ?? [];

  // A callback's parameters may take their types from the arguments before it.
  const args: Term[] = [];
  for (const argument of list.children)
    args.push(build.read(argument, terms.parameterOf(callee, args.length, args)));
  return args;
}
