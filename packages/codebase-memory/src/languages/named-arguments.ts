// A named argument sets a field when the constructor's parameter also declares that field, as in a record.
import type { FactsBuilder } from "../facts/builder.js";
import { UNKNOWN, first, keyword, member, union, type Draft, type Term } from "../facts/terms.js";
import type { SyntaxNode } from "../syntax/tree.js";

/**
 * This member of a class or a function stands for what callers can pass by name. Its members are the fields that
 * arguments set, and the keywords of its signature are the other parameters.
 */
const ARGUMENTS = "_arguments_";

/** Lets callers of `callee` pass `name`. Without a `field`, the name is only a parameter's. */
export function acceptArgument(
  callee: Draft,
  name: string,
  field: Term | undefined,
  build: FactsBuilder,
): void {
  let accepted = callee.member(ARGUMENTS);
  if (!accepted) {
    accepted = callee.add(build.declare(ARGUMENTS, "function"));
    accepted.signatures.push({ typeParameters: [], parameters: [], keywords: [], returns: UNKNOWN });
  }
  if (field) accepted.add(build.declare(name, "alias", field));
  else accepted.signatures[0]?.keywords?.push(name);
}

/** Records the name of an argument in a call of the first of `callees` that accepts it. */
export function useNamedArgument(callees: readonly Term[], name: SyntaxNode, build: FactsBuilder): void {
  const meanings = callees
    .map((callee) => member(callee, ARGUMENTS))
    .map((accepted) => union([keyword(accepted, name.text), member(accepted, name.text)]));
  build.use("write", first(...meanings), name);
}
