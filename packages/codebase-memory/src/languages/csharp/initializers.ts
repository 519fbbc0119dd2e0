// The places where a bare name means a member of some other object: initialisers, `with` and property patterns.
import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import { UNKNOWN, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { useNamedArgument } from "../named-arguments.js";

export const initializerReaders: Readers = {
  with_expression(node, build) {
    const [original, ...changes] = node.children;
    const copy = build.read(original);
    for (const { children } of changes) readAssigned(copy, children[0], children[1], build);
    return copy;
  },

  /** Libraries often match these names with a class's properties, so each is a possible use. */
  anonymous_object_creation_expression(node, build) {
    for (const part of node.children) {
      if (part.next?.type === "=") build.use("write", member(UNKNOWN, part.text), part);
      else build.read(part);
    }
  },

  property_pattern_clause(node, build, subject) {
    for (const { children } of node.children)
      build.read(children.at(-1), children.length > 1 ? readPath(children[0], subject, build) : UNKNOWN);
  },

  positional_pattern_clause(node, build) {
    for (const { children } of node.children) build.read(children.at(-1));
  },
};

/** Reads `{ Name = …, Inner = { … } }`, whose names are members of `made`. Returns `made`. */
export function readInitializer(list: SyntaxNode | undefined, made: Term, build: FactsBuilder): Term {
  for (const part of list?.children ?? []) {
    if (part.type === "assignment_expression")
      readAssigned(made, part.field("left"), part.field("right"), build);
    else build.read(part, member(made, PROTOCOL.element));
  }
  return made;
}

export function readAssigned(
  owner: Term,
  name: SyntaxNode | undefined,
  value: SyntaxNode | undefined,
  build: FactsBuilder,
): void {
  const isMember = name?.type === "identifier";
  const target = member(owner, isMember ? name.text : PROTOCOL.item);
  // A list in braces fills the object that the member already holds.
  const isFilled = value?.type === "initializer_expression";
  if (isMember) build.use(isFilled ? "read" : "write", target, name);
  else build.read(name);
  if (isFilled) readInitializer(value, target, build);
  else build.read(value, target);
}

/** Reads `A` or `A.B` before the colon of a property pattern. */
function readPath(path: SyntaxNode | undefined, subject: Term, build: FactsBuilder): Term {
  if (!path) return UNKNOWN;
  const name = path.field("name");
  const owner = name ? readPath(path.field("expression"), subject, build) : subject;
  return build.use("read", member(owner, (name ?? path).text), name ?? path);
}

/**
 * The values of a list of arguments. A name before a colon is a parameter's, unless the list is for a constructor of
 * `constructed`, which may be a record.
 */
export function argumentsOf(
  list: SyntaxNode | undefined,
  build: FactsBuilder,
  constructed?: Term,
): SyntaxNode[] {
  return (list?.children ?? []).map((argument) => {
    const name = argument.field("name");
    if (name && constructed) useNamedArgument([constructed], name, build);
    else build.local(name);
    return argument.children.at(-1) ?? argument;
  });
}
