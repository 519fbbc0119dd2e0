import type { FactsBuilder, Readers } from "../../facts/builder.js";
import {
  UNKNOWN,
  call,
  elementOf,
  first,
  instance,
  member,
  specialize,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readTypeName } from "./types.js";

/** Only a generic function's result depends on its arguments. Its type is inferred from this many of them. */
const INFERRING_ARGUMENTS = 1;

export const expressionReaders: Readers = {
  identifier: (node, build) => build.use("read", build.name(node), node),
  selector_expression: (node, build) =>
    build.use("read", readSelector(node, build), node.field("field") ?? node),
  parenthesized_expression: (node, build) => build.read(node.first),

  unary_expression(node, build) {
    const operand = build.read(node.field("operand"));
    return node.has("<-") ? elementOf(operand) : operand;
  },

  binary_expression(node, build) {
    const left = build.read(node.field("left"));
    const right = build.read(node.field("right"));
    // One side may be an untyped constant.
    return left === UNKNOWN ? right : right === UNKNOWN ? left : first(left, right);
  },

  index_expression(node, build) {
    const collection = build.read(node.field("operand"));
    build.read(node.field("index"));
    return elementOf(collection);
  },

  slice_expression: (node, build) => build.readAll(node.children)[0],
  type_assertion_expression: (node, build) => build.readAll(node.children)[1],

  type_conversion_expression(node, build) {
    const type = node.field("type");
    const operand = build.read(node.field("operand"));
    if (type?.type !== "generic_type") return build.read(type);

    // The grammar cannot tell `T[A](x)` from a call of a generic function, or of an element.
    const callee = build.use("call", readTypeName(type, build), type);
    const typeArguments = build.readAll(type.field("type_arguments")?.children);
    return first(call(specialize(callee, typeArguments), [operand]), call(elementOf(callee)));
  },

  call_expression(node, build) {
    const calleeNode = node.field("function");
    const callee = specialize(
      readCallee(calleeNode, build),
      build.readAll(node.field("type_arguments")?.children),
    );
    const args = build.readAll(node.field("arguments")?.children);

    const name = calleeNode?.type === "identifier" ? calleeNode.text : "";
    const givesFirstArgument =
      (name === "new" || name === "make" || name === "append") && !build.scope.find(name);
    if (givesFirstArgument) return args[0];
    // Each reading of `f[T](x)` is called apart, so that the resolver sees its type argument.
    const readings = callee.op === "first" ? callee.operands : [callee];
    return first(...readings.map((each) => call(each, args.slice(0, INFERRING_ARGUMENTS))));
  },

  type_instantiation_expression(node, build) {
    const type = node.field("type");
    build.readAll(node.children.slice(1));
    return type && instance(build.use("type", readTypeName(type, build), type));
  },
};

function readSelector(node: SyntaxNode, build: FactsBuilder): Term {
  return member(build.read(node.field("operand")), node.field("field")?.text ?? "");
}

/** Reads what is being called, and records the call on the line of its name. */
function readCallee(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  switch (node?.type) {
    case "identifier":
      return build.use("call", build.name(node), node);
    case "selector_expression":
      return build.use("call", readSelector(node, build), node.field("field") ?? node);
    case "index_expression": {
      // This is either a call of an element, or a call of a generic function with a type argument.
      const subject = readCallee(node.field("operand"), build);
      return first(elementOf(subject), specialize(subject, [instance(build.read(node.field("index")))]));
    }
    default:
      return build.read(node);
  }
}
