import type { FactsBuilder } from "../../facts/builder.js";
import type { Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { useNamedArgument } from "../named-arguments.js";
import type { Reading } from "../nominal/calls.js";

/** What stands before a call's arguments. */
export interface Callee {
  readings: Reading[];
  /** The called name. */
  at?: SyntaxNode;
  /** The type, the named constructor or the `copy` whose named arguments may set fields. */
  type?: Term;
  typeArguments?: Term[];
}

/** Records a call's labels. One that cannot set a field is only the name of a parameter. */
export function readLabels(
  { type }: Callee,
  names: readonly (SyntaxNode | undefined)[],
  build: FactsBuilder,
): void {
  for (const name of names) {
    if (name && type) useNamedArgument([type], name, build);
    else build.local(name);
  }
}
