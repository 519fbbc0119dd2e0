// Reads a bare name, which can be a local, a property after a smart cast, or a member of a lambda's receiver.
import type { FactsBuilder } from "../../facts/builder.js";
import { first, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { local, nonLocal, readName } from "../nominal/names.js";

/** A smart cast binds a name again with the narrower type. This keeps the property that the name still means. */
const properties = new WeakMap<Term, Term>();

export function smartCast(name: SyntaxNode, type: Term, build: FactsBuilder): void {
  const held = local(name.text, build);
  const before = held ?? nonLocal(name, build);
  const narrowed = first(type, valueOf(before));
  const property = held ? properties.get(held) : before;
  if (property) properties.set(narrowed, property);
  build.scope.bind(name.text, narrowed);
}

export function readIdentifier(node: SyntaxNode, build: FactsBuilder): Term {
  const held = local(node.text, build);
  const property = held && properties.get(held);
  if (!held || !property) return readName(node, build);
  build.use("read", property, node);
  return held;
}
