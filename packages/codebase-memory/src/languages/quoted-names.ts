import { redact } from "@amk/core/redact";
import type { FactsBuilder } from "../facts/builder.js";
import type { OccurrenceRole } from "../facts/occurrences.js";
import type { Term } from "../facts/terms.js";
import type { SyntaxNode } from "../syntax/tree.js";

/** No name of a class or a function is longer, even with its package. */
export const MAX_QUOTED_NAME = 200;

/** A token or a password can look like a dotted name, and must not be stored in the index as one. */
export function isSecret({ tree: { source }, start, end, text }: SyntaxNode): boolean {
  const before = source.slice(Math.max(0, start - MAX_QUOTED_NAME), start);
  return !redact(before.slice(before.lastIndexOf("\n") + 1) + source.slice(start, end)).endsWith(text);
}

/**
 * Records a use of `target` by a name that may as well be plain text. If the project has no such symbol, the name
 * leaves no occurrence.
 */
export function useIfFound(role: OccurrenceRole, target: Term, position: number, build: FactsBuilder): Term {
  const accessor = build.declare("", "function");
  accessor.accesses = { target };
  build.useAt(role, accessor, position);
  return target;
}
