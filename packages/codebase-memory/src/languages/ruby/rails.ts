// Calls whose targets Rails and its usual companions find by name: jobs, factories, and classes in strings.
import type { FactsBuilder } from "../../facts/builder.js";
import { UNKNOWN, instance, member, shared, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { useIfFound } from "../quoted-names.js";
import { constantNamed, constantPath, isConstantPath, modelName } from "./constants.js";
import { arrayOf } from "./core.js";
import { option, type Invocation } from "./macros.js";
import { literalName } from "./methods.js";

const ENQUEUES = /^perform_(later|now|async|in|at)$/;
const FACTORY_CALL = /^(create|build|build_stubbed)(_list|_pair)?$/;

const factoryKey = (name: string) => `factory:${name}`;

/** Records what a call uses by convention, and returns its result if a convention gives one. */
export function readByConvention(
  invocation: Invocation,
  written: SyntaxNode | undefined,
  at: SyntaxNode,
  receiver: Term,
  build: FactsBuilder,
): Term {
  const { name, args } = invocation;
  if (ENQUEUES.test(name)) useIfFound("call", member(instance(receiver), "perform"), at.start, build);
  if (/^(safe_)?constantize$/.test(name)) return useQuotedConstant(written, build, true);
  if (name === "const_get" && /^(Object|Kernel)$/.test(written?.text ?? ""))
    return useQuotedConstant(args[0], build, true);
  for (const key of ["class_name", "class", "source_type"]) {
    if (key !== "class" || name === "factory") useQuotedConstant(option(args, key), build, true);
  }

  const factory = args[0]?.type === "simple_symbol" ? literalName(args[0]) : undefined;
  if (!factory || (written && written.text !== "FactoryBot")) return UNKNOWN;
  if (name === "factory") shareFactory(factory, invocation, build);
  if (!FACTORY_CALL.test(name)) return UNKNOWN;
  const made = valueOf(instance(shared([factoryKey(factory)])));
  return /_(list|pair)$/.test(name) ? arrayOf(made) : made;
}

/**
 * The constant that a string names. One with `::` is recorded where the string is read. A single word is mostly plain
 * text, so it is recorded only where a name `isExpected`.
 */
export function useQuotedConstant(
  node: SyntaxNode | undefined,
  build: FactsBuilder,
  isExpected = false,
): Term {
  const path = node?.type === "string" ? literalName(node) : undefined;
  if (!node || !path || !isConstantPath(path)) return UNKNOWN;
  const constant = constantNamed(path, build);
  const position = node.end - 1 - path.replace(/^.*::/, "").length;
  return path.includes("::") === isExpected ? constant : useIfFound("read", constant, position, build);
}

/** A factory makes the class that it is given, or else its parent's, or else the one of its own name. */
function shareFactory(name: string, { node, args }: Invocation, build: FactsBuilder): void {
  const given = option(args, "class");
  const path = constantPath(given) ?? (given && modelName(literalName(given) ?? "", false));
  const outer = node.parent?.parent?.parent;
  const around = outer?.field("method")?.text === "factory" ? outer.field("arguments")?.first : undefined;
  const parent = literalName(option(args, "parent") ?? around);
  const key = path ?? (parent ? factoryKey(parent) : modelName(name, false));
  build.share(build.declare(factoryKey(name), "alias", shared([key.replace(/^::/, "")])));
}
