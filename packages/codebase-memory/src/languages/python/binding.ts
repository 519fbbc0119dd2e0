import type { FactsBuilder } from "../../facts/builder.js";
import type { Binding } from "../../facts/scope.js";
import type { Draft, Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";

/** Binds a name from a position on. Within its block, it replaces whatever the name meant before. */
export function rebind(name: string, term: Term, from: number, build: FactsBuilder): Binding {
  const binding = build.scope.outermostBlock.binding(name);
  binding.meanings.push({ term, space: "both", from, certainUntil: build.blockEnd });
  return binding;
}

/** Names bound directly in a module or a class are its members. */
export function bindsMembers(build: FactsBuilder): boolean {
  return build.scope.outermostBlock.kind !== "function";
}

export function introduce(draft: Draft, from: number, build: FactsBuilder): Binding {
  const { container } = build;
  // A definition outside any `if` or `try` is the only one that importers can get.
  if (container === build.module && build.blockEnd === Infinity && draft.role !== "variable") {
    if (build.scope.own(draft.name)) container.withdraw(draft.name);
  }
  if (bindsMembers(build)) container.add(draft);
  return rebind(draft.name, draft, from, build);
}

export function isPublic(name: string, build: FactsBuilder): boolean {
  const isHidden = name.startsWith("_") && !name.endsWith("__");
  return !isHidden && (build.container.symbol?.isExported ?? true);
}

/** The whole statement of an assignment, which is the extent of the symbol that it defines. */
export function statementOf(assignment: SyntaxNode): SyntaxNode {
  return assignment.parent?.type === "expression_statement" ? assignment.parent : assignment;
}
