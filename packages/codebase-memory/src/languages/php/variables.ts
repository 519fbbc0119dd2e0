// A variable's name is recorded without its `$`, because that is where a search for the name finds it.
import type { FactsBuilder } from "../../facts/builder.js";
import type { OccurrenceRole } from "../../facts/occurrences.js";
import type { Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readVariable } from "../dynamic/variables.js";

/** Records that `$name` or `&$name` is a local variable or a parameter. */
export function markLocal(variable: SyntaxNode | undefined, build: FactsBuilder): void {
  build.local(variable?.type === "by_ref" ? variable.first?.first : variable?.first);
}

/** The named closure that the variable has been given, if any. */
export function closureIn(variable: SyntaxNode, build: FactsBuilder): Term | undefined {
  const meanings = build.scope.find(variable.text)?.meanings;
  return meanings?.findLast(({ term }) => term.op === "declared" && term.symbol)?.term;
}

/** Reads a variable. Its name is a use of a symbol only while it holds a named closure. */
export function useVariable(role: OccurrenceRole, variable: SyntaxNode, build: FactsBuilder): Term {
  const value = readVariable(variable, build);
  if (closureIn(variable, build)) return build.use(role, value, variable.first ?? variable);
  markLocal(variable, build);
  return value;
}
