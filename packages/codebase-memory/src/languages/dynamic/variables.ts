// Local variables in a language that declares none: assigning makes one, and it lasts until the function ends.
import type { FactsBuilder, Reader } from "../../facts/builder.js";
import { Scope } from "../../facts/scope.js";
import { UNKNOWN, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";

/** Reads code that sees none of the variables around it. */
export function withOwnVariables<Result>(build: FactsBuilder, read: () => Result): Result {
  const { scope, blockEnd } = build;
  build.scope = new Scope("function");
  build.blockEnd = Infinity;
  const result = read();
  build.scope = scope;
  build.blockEnd = blockEnd;
  return result;
}

/** From `from` to the end of its block, the value replaces whatever the variable held. */
export function assignVariable(name: string, term: Term, from: number, build: FactsBuilder): void {
  const binding = build.scope.find(name) ?? build.scope.binding(name);
  binding.meanings.push({ term, space: "value", from, certainUntil: build.blockEnd });
}

/** From `from` on, the variable may also hold this. */
export function widenVariable(name: string, term: Term, from: number, build: FactsBuilder): void {
  const binding = build.scope.find(name) ?? build.scope.binding(name);
  binding.meanings.push({ term, space: "value", from, certainUntil: -1 });
}

export function readVariable(node: SyntaxNode, build: FactsBuilder): Term {
  return build.scope.find(node.text) ? build.name(node) : UNKNOWN;
}

/** Reads code that may not run, so that what it assigns is certain only within it. */
export function readBranch(
  node: SyntaxNode | undefined,
  build: FactsBuilder,
  read: Reader = (each) => build.read(each),
): Term {
  let value: Term = UNKNOWN;
  if (node) build.inBlock(node, () => (value = read(node, build, UNKNOWN) ?? UNKNOWN));
  return value;
}
