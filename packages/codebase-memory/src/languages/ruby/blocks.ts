import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { Scope } from "../../facts/scope.js";
import { UNKNOWN, instance, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readBranch } from "../dynamic/variables.js";
import { classMethodsOf, reopenedName } from "./classes.js";
import { constantPath } from "./constants.js";
import { contextOf, insideClass, instancesOf, receivers, withContext, type Context } from "./context.js";
import type { Invocation } from "./macros.js";
import { bindParameters } from "./methods.js";

const unknown = () => UNKNOWN;

export const blockReaders: Readers = {
  block: (node, build) => readBlock(node, unknown, {}, build),
  do_block: (node, build) => readBlock(node, unknown, {}, build),
  lambda: (node, build) => void readBlock(node, unknown, callbackContext(build), build),
};

/** Returns the block's value. */
export function readBlock(
  block: SyntaxNode,
  parameter: (position: number) => Term,
  changes: Partial<Context>,
  build: FactsBuilder,
): Term {
  const { helpers, otherReceivers } = contextOf(build);
  const inner = { helpers: new Scope("block", helpers), otherReceivers: [...otherReceivers], ...changes };
  return withContext(build, inner, () =>
    build.inScope("block", () => {
      bindParameters(block.field("parameters"), (_, position) => parameter(position), build);
      if (!block.field("parameters")) build.scope.bind("_1", parameter(0));
      return readBranch(block.field("body"), build);
    }),
  );
}

const ELSEWHERE: Partial<Context> = { receiver: undefined, methods: undefined, classMethods: undefined };

/** How a call changes what `self` and `def` mean in its block. */
export function blockContext(
  { name, args }: Invocation,
  written: SyntaxNode | undefined,
  { receiver, values }: { receiver: Term; values: readonly Term[] },
  build: FactsBuilder,
): Partial<Context> {
  const { nesting, method, methods } = contextOf(build);
  const path = constantPath(written);
  const isOnOther = written !== undefined && written.type !== "self";

  if (/^(class|module)_(eval|exec)$/.test(name) && isOnOther) {
    if (path) return insideClass(reopenedName(path, nesting));
    const hooked =
      method?.name === "included" && written.text === method.firstParameter ? method.side : undefined;
    if (hooked) return { ...insideClass(hooked.type), classMethods: classMethodsOf(hooked.type, build) };
    return { ...ELSEWHERE, otherReceivers: [receiver, instance(receiver)] };
  }
  if (/^instance_(eval|exec)$/.test(name) && isOnOther) return { ...ELSEWHERE, otherReceivers: [receiver] };
  if (name === "new" && /^(::)?(Class|Module|Struct)$/.test(path ?? ""))
    return {
      ...ELSEWHERE,
      otherReceivers: values.slice(0, 1).flatMap((parent) => [instance(parent), parent]),
    };
  if (name === "describe" && constantPath(args[0]))
    return { ...callbackContext(build), described: values[0] };
  if (name === "define_method" && methods) return isOnOther ? ELSEWHERE : { receiver: methods };
  return isOnOther || /_(eval|exec)$/.test(name) ? {} : callbackContext(build);
}

/** A block that is passed to a macro in a class's body usually runs later, on an instance. */
function callbackContext(build: FactsBuilder): Partial<Context> {
  const { receiver, method } = contextOf(build);
  if (method || !receiver?.isStatic) return {};
  return { ...ELSEWHERE, receiver: instancesOf(receiver.type), otherReceivers: receivers(build) };
}
