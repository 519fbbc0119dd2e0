// In these languages an assignment creates a local variable, which lasts until the function ends.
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

/** The value replaces whatever the variable held, from the position `from` to the end of the block. */
export function assignVariable(name: string, term: Term, from: number, build: FactsBuilder): void {
  const binding = build.scope.find(name) ?? build.scope.binding(name);
  binding.meanings.push({ term, space: "value", from, certainUntil: build.blockEnd });
}

/** After the position `from`, the variable may hold this value as well as its earlier ones. */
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
