import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { EXTERNAL, UNKNOWN, call, classOf, first, instance, member } from "../../facts/terms.js";
import { parameterOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { blockContext, readBlock } from "./blocks.js";
import { addClassMethods, mixIn, reopenedName } from "./classes.js";
import { constantPath } from "./constants.js";
import { contextOf, receivers, superOn } from "./context.js";
import { KERNEL_METHODS, OBJECT_METHODS, coreBlockParameter, coreResult } from "./core.js";
import { readLocal } from "./lambdas.js";
import { MACROS, useCallbacks, type Invocation } from "./macros.js";
import { literalName, useMethod } from "./methods.js";
import { readByConvention } from "./rails.js";
import { useStructKeywords } from "./structs.js";
import { addElement } from "./variables.js";

/** These take the name of the method to call. */
const SENDERS = new Set(["send", "__send__", "public_send", "try", "try!"]);

export const callReaders: Readers = {
  identifier(node, build) {
    if (build.scope.find(node.text)) return readLocal(node, build);
    if (node.text === "described_class") return contextOf(build).described;
    if (/^__[A-Z]+__$/.test(node.text)) return UNKNOWN;
    return readCall({ node, name: node.text, args: [], block: undefined }, undefined, node, build);
  },

  call(node, build) {
    const [written, method] = [node.field("receiver"), node.field("method")];
    const [args, block] = [node.field("arguments")?.children ?? [], node.field("block")];
    const sent = SENDERS.has(method?.text ?? "") ? literalName(args[0]) : undefined;
    const invocation = { node, name: sent ?? method?.text ?? "call", args: args.slice(sent ? 1 : 0), block };
    return readCall(invocation, written, (sent && args[0]) || method || node, build);
  },

  super: (node, build) => call(build.use("call", superMethod(build), node)),
};

function readCall(
  invocation: Invocation,
  written: SyntaxNode | undefined,
  at: SyntaxNode,
  build: FactsBuilder,
): Term {
  const { name, args, block } = invocation;
  const isOnSelf = !written || written.type === "self";
  if (isOnSelf ? readMacro(invocation, at, build) : readOutsideMixin(invocation, written, build))
    return UNKNOWN;

  const owners = isOnSelf ? receivers(build) : [build.read(written)];
  const receiver = first(...owners);
  const method =
    at.type === "super" ? superMethod(build) : methodNamed(name, owners, written ? undefined : at, build);
  const made = instance(receiver);
  useMethod("call", name === "new" ? first(method, classOf(made)) : method, at, build);
  if (name === "new" || name === "with") useStructKeywords(args, name === "new" ? made : receiver, build);

  if (isOnSelf) useCallbacks(invocation, build);
  const named = name === "method" ? literalName(args[0]) : undefined;
  if (named) useMethod("read", member(receiver, named), args[0] ?? at, build);
  const values = build.readAll(args);
  if (name === "push" && written) for (const value of values) addElement(written, value, build);

  const yielder = name === "new" ? member(made, "initialize") : method;
  const parameter = (position: number) =>
    first(parameterOf(yielder, position), coreBlockParameter(name, receiver, position));
  const blockValue = block
    ? readBlock(block, parameter, blockContext(invocation, written, { receiver, values }, build), build)
    : readSymbolBlock(args.at(-1), parameter, build);

  // These calls make a new class of the project, so their result must not count as external.
  if (name === "new" && /^(::)?(Class|Module|Struct)$/.test(written?.text ?? "")) return UNKNOWN;
  // Methods have no written types, so only a class among the arguments can say anything about the result.
  const classes = values.filter((_, at) => ["constant", "scope_resolution"].includes(args[at]?.type ?? ""));
  return first(
    call(method, classes),
    readByConvention(invocation, written, at, receiver, build),
    coreResult(name, receiver, { blockValue, hasArguments: args.length > 0 }),
  );
}

/** `bare` is the name's node if the call has no receiver. Such a call may also mean a top-level function. */
function methodNamed(
  name: string,
  owners: readonly Term[],
  bare: SyntaxNode | undefined,
  build: FactsBuilder,
): Term {
  const choices: Term[] = (owners.length > 0 ? owners : [UNKNOWN]).map((owner) => member(owner, name));
  if (bare) choices.push({ ...build.name(bare, "value", methodKey(name)), scope: contextOf(build).helpers });
  if (OBJECT_METHODS.has(name) || (bare && KERNEL_METHODS.has(name))) choices.push(EXTERNAL);
  return first(...choices);
}

function superMethod(build: FactsBuilder): Term {
  const { method } = contextOf(build);
  return method?.side ? member(superOn(method.side), method.name) : UNKNOWN;
}

function readMacro(invocation: Invocation, at: SyntaxNode, build: FactsBuilder): boolean {
  const { name } = invocation;
  const macro = MACROS.get(name);
  if (!macro || macro(invocation, build) === false) return false;
  // The project may define the macro itself.
  useMethod("call", first(methodNamed(name, receivers(build), at, build), EXTERNAL), at, build);
  return true;
}

/** Reads `Type.include(Module)`, or `base.extend(Module)` in the hook that runs when a module is included. */
function readOutsideMixin({ name, args }: Invocation, written: SyntaxNode, build: FactsBuilder): boolean {
  if (!["include", "extend", "prepend"].includes(name) || !args.every(constantPath)) return false;
  const { method, nesting } = contextOf(build);
  const hooked =
    method?.name === "included" && written.text === method.firstParameter ? method.side : undefined;
  const path = constantPath(written);
  const type = hooked?.type ?? (path && reopenedName(path, nesting));
  if (!type) return false;

  build.read(written);
  if (hooked && name === "extend") addClassMethods(type, args, build);
  else mixIn({ type, isStatic: name === "extend" }, name === "prepend" ? name : "include", args, build);
  return true;
}

/** `&:name` calls that method on the block's first parameter. */
function readSymbolBlock(
  last: SyntaxNode | undefined,
  parameter: (position: number) => Term,
  build: FactsBuilder,
): Term {
  const name = last?.type === "block_argument" ? literalName(last.first) : undefined;
  return last && name
    ? call(useMethod("call", methodNamed(name, [parameter(0)], undefined, build), last, build))
    : UNKNOWN;
}
