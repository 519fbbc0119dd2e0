import type { FactsBuilder } from "../../facts/builder.js";
import { UNKNOWN, first, instance, member, shared, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { contextOf } from "./context.js";
import { shortName } from "./keys.js";

/** The text of the node, if it is only `A`, `A::B` or `::A::B`. */
export function constantPath(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "constant" && node?.type !== "scope_resolution") return undefined;
  return isConstantPath(node.text) ? node.text : undefined;
}

export function isConstantPath(text: string): boolean {
  return text.length < 300 && /^(::)?\p{Lu}[\p{L}\w]*(::\p{Lu}[\p{L}\w]*)*$/u.test(text);
}

/**
 * Looks in the open modules from the inside out, then in the innermost one's ancestors, and then at the top.
 * If the name is a superclass or a mixin of `subtype`, neither `subtype` nor its ancestors are searched.
 */
export function constantNamed(path: string, build: FactsBuilder, subtype?: string): Term {
  const nesting = path.startsWith("::") ? [] : contextOf(build).nesting;
  const name = path.replace(/^::/, "");
  const lexical = nesting.map((outer) => `${outer}::${name}`).filter((each) => each !== subtype);
  const inheritedBy = (type: Term) => member(instance(type), `::${shortName(name)}`);

  const owner = path.slice(0, Math.max(0, path.lastIndexOf("::")));
  if (owner !== "")
    return first(shared([...lexical, name]), inheritedBy(constantNamed(owner, build, subtype)));
  if (subtype !== undefined || nesting.length === 0) return shared([...lexical, name]);
  return first(shared(lexical), inheritedBy(shared(nesting.slice(0, 1))), shared([name]));
}

/** Reads a constant, or an expression in its place, without recording a use of the constant itself. */
export function readConstant(node: SyntaxNode | undefined, build: FactsBuilder, subtype?: string): Term {
  const path = constantPath(node);
  if (path !== undefined) return constantNamed(path, build, subtype);
  if (node?.type !== "scope_resolution") return node ? build.read(node) : UNKNOWN;
  return member(instance(build.read(node.field("scope"))), `::${node.field("name")?.text}`);
}

/**
 * The full name of a definition. In `class A::B`, `A` is an enclosing module, or else is assumed to be in the innermost
 * one.
 */
export function definedName(path: string, build: FactsBuilder): string {
  if (path.startsWith("::")) return path.slice(2);
  const { nesting } = contextOf(build);
  const [head = "", ...rest] = path.split("::");
  const [innermost] = nesting;
  if (innermost === undefined) return path;

  const parts = innermost.split("::");
  const around = rest.length > 0 && parts.includes(head) ? parts.slice(0, parts.lastIndexOf(head)) : parts;
  return [...around, path].join("::");
}

/** Converts `A::B` to `A.B`, which is how symbols are named. */
export function qualifierOf(type: string): string {
  return type.replaceAll("::", ".");
}

export function ownerOf(constant: string): string {
  return constant.slice(0, Math.max(0, constant.lastIndexOf("::")));
}

/** The class that Rails takes an association or a factory to be named after. */
export function modelName(attribute: string, isPlural: boolean): string {
  const singular = isPlural
    ? attribute.replace(/ies$/, "y").replace(/(?<=ss|us|x|ch|sh)es$|s$/, "")
    : attribute;
  return singular.replace(/(?:^|_)(\w)/g, (_, letter: string) => letter.toUpperCase());
}
