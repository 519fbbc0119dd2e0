// A named argument sets a field when the constructor's parameter also declares that field, as in a record.
import type { FactsBuilder } from "../facts/builder.js";
import { first, member, type Draft, type Term } from "../facts/terms.js";
import type { SyntaxNode } from "../syntax/tree.js";

/** The member of a class or a function that holds one declaration for each name that a caller can pass. */
const ARGUMENTS = "_arguments_";

/** Lets callers of `callee` pass `name`. Without a `field`, the name is only a parameter's. */
export function acceptArgument(
  callee: Draft,
  name: string,
  field: Draft | undefined,
  build: FactsBuilder,
): void {
  const accepted = callee.member(ARGUMENTS) ?? callee.add(build.declare(ARGUMENTS, "object"));
  accepted.add(build.declare(name, field ? "alias" : "variable", field));
}

/** Records the name of an argument in a call of the first of `callees` that accepts it. */
export function useNamedArgument(callees: readonly Term[], name: SyntaxNode, build: FactsBuilder): void {
  build.use("write", first(...callees.map((callee) => member(member(callee, ARGUMENTS), name.text))), name);
}
