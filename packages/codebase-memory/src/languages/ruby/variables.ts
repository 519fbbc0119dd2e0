import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, item, member, union, valueOf } from "../../facts/terms.js";
import type { Draft, Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { assignVariable, readVariable, widenVariable } from "../dynamic/variables.js";
import { defineConstant, publishConstant } from "./classes.js";
import { constantPath, definedName, qualifierOf } from "./constants.js";
import { contextOf, gather, instancesOf, selfOn, superOn } from "./context.js";
import { arrayOf } from "./core.js";
import { attributeKey } from "./keys.js";
import { readNamedLambda } from "./lambdas.js";

const stored: Reader = (node, build) => valueOf(useVariable("read", node, build));

export const variableReaders: Readers = {
  instance_variable: stored,
  class_variable: stored,
  global_variable: stored,

  assignment(node, build) {
    const left = node.field("left");
    const path = constantPath(left);
    if (path) return defineConstant(path, node, build);
    const lambda = readNamedLambda(node, build);
    if (lambda) return lambda;
    // The variable already exists while the right side is evaluated.
    if (left?.type === "identifier") widenVariable(left.text, UNKNOWN, node.start, build);
    const value = build.read(node.field("right"));
    assign(left, value, node.end, build);
    return value;
  },

  operator_assignment(node, build) {
    const left = node.field("left");
    const path = constantPath(left);
    const isDefault = node.field("operator")?.type === "||=";
    if (path && isDefault) return defineConstant(path, node, build);

    if (left?.type === "identifier") widenVariable(left.text, UNKNOWN, node.start, build);
    const before = build.read(left);
    const value = build.read(node.field("right"));
    if (left?.type === "call") useSetter(left, receiverAgain(left, build), build);
    else if (isDefault && left?.type !== "element_reference")
      assign(left, value, node.end, build, widenVariable);
    return isDefault ? union([before, value]) : before;
  },
};

export function assign(
  target: SyntaxNode | undefined,
  value: Term,
  from: number,
  build: FactsBuilder,
  store = assignVariable,
): void {
  switch (target?.type) {
    case "identifier":
      build.local(target);
      return store(target.text, value, from, build);
    case "instance_variable":
    case "class_variable":
    case "global_variable":
      useVariable("write", target, build);
      return declarationOf(target, value, build).assign(value);
    case "left_assignment_list":
    case "destructured_left_assignment":
      for (const [position, part] of target.children.entries())
        assign(part, item(value, position), from, build);
      return;
    case "rest_assignment":
      return assign(target.first, UNKNOWN, from, build);
    case "call":
      return useSetter(target, build.read(target.field("receiver")), build);
    case "element_reference":
      return void useOperator("[]=", target, build);
    case "constant": {
      const draft = build.share(build.declare(definedName(target.text, build), "variable", value));
      const node = target.parent?.parent ?? target;
      return publishConstant(
        draft,
        "constant",
        { node, nameNode: target, headerEnd: target.parent?.end ?? from },
        build,
      );
    }
    default:
      build.read(target);
  }
}

/** Records that `list << element` adds to the types in the list. */
export function addElement(list: SyntaxNode, element: Term, build: FactsBuilder): void {
  const isVariable =
    list.type === "identifier" ? build.scope.find(list.text) : list.type.endsWith("_variable");
  if (!isVariable || element === UNKNOWN) return;
  if (list.type === "identifier") widenVariable(list.text, arrayOf(element), list.end, build);
  else storageOf(list, build).assign(arrayOf(element));
}

/**
 * Reads an operator, and returns its method and then its operands. On a class or `self` it counts as a call.
 * Elsewhere it nearly always belongs to a number, a string or an array, so it is recorded as a read.
 */
export function useOperator(name: string, node: SyntaxNode, build: FactsBuilder): [Term, ...Term[]] {
  const [receiver = UNKNOWN, ...others] = build.readAll(node.children);
  const isDeliberate =
    node.first?.type === "self" || (name.startsWith("[") && /[a-z]$/.test(constantPath(node.first) ?? ""));
  return [build.use(isDeliberate ? "call" : "read", member(receiver, name), node), receiver, ...others];
}

function useSetter(target: SyntaxNode, receiver: Term, build: FactsBuilder): void {
  const name = target.field("method");
  if (name) build.use("call", member(receiver, `${name.text}=`), name);
}

/** The receiver of a call that has been read already, as far as it is known without reading it again. */
function receiverAgain(call: SyntaxNode, build: FactsBuilder): Term {
  const receiver = call.field("receiver");
  if (receiver?.type === "identifier") return readVariable(receiver, build);
  return receiver?.type === "self" || receiver?.type.endsWith("_variable") || constantPath(receiver)
    ? build.read(receiver)
    : UNKNOWN;
}

/** An instance variable is a member of `self`. A class variable is looked up like a constant. */
function placeOf({ type, text }: SyntaxNode, build: FactsBuilder) {
  const { receiver, nesting } = contextOf(build);
  if (type === "instance_variable") return receiver && { side: receiver, name: text };
  return type === "class_variable" && nesting[0]
    ? { side: instancesOf(nesting[0]), name: `::${text}` }
    : undefined;
}

/** Records a use of an instance variable, a class variable or a global, and returns the variable. */
function useVariable(role: "read" | "write", node: SyntaxNode, build: FactsBuilder): Term {
  const place = placeOf(node, build);
  if (place) return build.use(role, member(selfOn(place.side), place.name), node);
  // In a template or a block, `self` may be an object of any class.
  if (node.type !== "global_variable") build.use(role, member(UNKNOWN, node.text), node);
  return fileVariable(node.text, build);
}

function storageOf(variable: SyntaxNode, build: FactsBuilder): Draft {
  const place = placeOf(variable, build);
  return place ? gather(place.side, place.name, "variable", build) : fileVariable(variable.text, build);
}

/** The first assignment in a file declares a variable of the class, and makes it a symbol. */
function declarationOf(node: SyntaxNode, value: Term, build: FactsBuilder): Draft {
  const [draft, place] = [storageOf(node, build), placeOf(node, build)];
  if (!place || draft.symbol) return draft;
  const options = { node, qualifier: qualifierOf(place.side.type), isExported: false };
  build.publish(draft, "property", options, node.text).isLocal = false;

  // An object has one variable of each name, so an ancestor's variable of this name is the same one.
  const inherited = member(superOn(place.side), place.name);
  // Someone who asks about an attribute also wants the places that use its variable.
  draft.accesses = { target: union([inherited, member(selfOn(place.side), attributeKey(place.name))]) };
  if (value === UNKNOWN) draft.assign(valueOf(inherited));
  return draft;
}

/** Outside a class, a variable is followed within its file. */
function fileVariable(name: string, build: FactsBuilder): Draft {
  const { gathered } = contextOf(build);
  const draft = gathered.get(name) ?? build.declare(name, "variable");
  gathered.set(name, draft);
  return draft;
}
