// Finds macros that several branches of an `#if` define, when only the build knows which branch is taken.
import type { FactsBuilder } from "../../facts/builder.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isUndecided } from "./platforms.js";

const undecidedIn = new WeakMap<FactsBuilder, Set<string>>();

/** Call it for each `#if` and `#elif`, before its branches are read. */
export function noteUndecidedMacros(conditional: SyntaxNode, build: FactsBuilder): void {
  const alternative = conditional.field("alternative");
  if (!alternative || !isUndecided(conditional.field("condition")?.text ?? "")) return;

  const undecided = undecidedIn.get(build) ?? new Set<string>();
  const otherwise = new Set(macrosIn([alternative]));
  const own = conditional.children.filter(({ role }) => role === "");
  for (const name of macrosIn(own)) if (otherwise.has(name)) undecided.add(name);
  undecidedIn.set(build, undecided);
}

export function isUndecidedMacro(name: string, build: FactsBuilder): boolean {
  return undecidedIn.get(build)?.has(name) ?? false;
}

function macrosIn(nodes: readonly SyntaxNode[]): string[] {
  return nodes.flatMap((node) => {
    if (node.type === "preproc_function_def") return node.field("name")?.text ?? [];
    return /^preproc_(?:if|el)/.test(node.type) ? macrosIn(node.children) : [];
  });
}
