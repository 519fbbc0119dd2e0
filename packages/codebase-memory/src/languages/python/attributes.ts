// The attributes of classes: those that a method assigns to `self`, and those that redefine an inherited one.
import type { FactsBuilder } from "../../facts/builder.js";
import { lookUp } from "../../facts/scope.js";
import { member, self, superOf, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isPublic, statementOf } from "./binding.js";

interface Assignment {
  nameNode: SyntaxNode;
  statement: SyntaxNode;
  isInConstructor: boolean;
}

/** The assignment that stands for each attribute that only methods assign. */
const definitions = new WeakMap<Draft, Assignment>();

/** `self.name = …` declares a member of the class. */
export function assignAttribute(
  target: SyntaxNode,
  value: Term,
  statement: SyntaxNode,
  build: FactsBuilder,
  isTyped: boolean,
): void {
  const [object, nameNode] = [target.field("object"), target.field("attribute")];
  if (!nameNode) return;
  const name = nameNode.text;
  build.use("write", member(build.read(object), name), nameNode);

  const [receiver] = (object?.type === "identifier" && lookUp(build.name(object))) || [];
  const owner = receiver?.op === "self" ? receiver.operands[0] : undefined;
  if (owner?.op !== "declared") return;

  const draft = owner.member(name) ?? owner.add(build.declare(name, "variable"));
  if (draft.role !== "variable") return;
  draft.assign(value, isTyped);
  // An attribute that is given a function is another name for it.
  if (!draft.symbol) draft.forwardsCalls = true;

  const isInConstructor = build.container.name === "__init__";
  const known = definitions.get(draft);
  if (!draft.symbol && (!known || (isInConstructor && !known.isInConstructor)))
    definitions.set(draft, { nameNode, statement, isInConstructor });
}

/** Call this at the end of a class. An attribute is a symbol unless the body of the class declares its name too. */
export function publishAttributes(owner: Draft, build: FactsBuilder): void {
  for (const draft of owner.members) {
    const definition = definitions.get(draft);
    if (!definition || owner.members.some((other) => other !== draft && other.name === draft.name)) continue;
    const { nameNode, statement: node } = definition;
    const isExported = isPublic(draft.name, build);
    const options = { node, nameNode, body: node.field("right"), extent: [statementOf(node)], isExported };
    build.publish(draft, "property", options);
    draft.accesses = inherited(draft.name, owner);
  }
}

/** Records that a variable in the body of a class sets the attribute of that name which the class inherits, if any. */
export function useInherited(
  draft: Draft,
  nameNode: SyntaxNode,
  statement: SyntaxNode,
  build: FactsBuilder,
): void {
  const accesses = inherited(draft.name, build.container);
  if (!accesses) return;
  // With an annotation it has a type of its own, so its uses are no longer those of the inherited attribute.
  if (!statement.field("type")) draft.accesses = accesses;
  const setter = build.declare(draft.name, "variable");
  setter.accesses = accesses;
  build.use("write", setter, nameNode);
}

/** An object has only one attribute of each name, so a subclass that assigns one uses the one that it inherits. */
function inherited(name: string, owner: Draft): Draft["accesses"] {
  return owner.bases.length > 0 ? { target: member(superOf(self(owner)), name) } : undefined;
}
