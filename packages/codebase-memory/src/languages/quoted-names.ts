import type { FactsBuilder } from "../facts/builder.js";
import type { OccurrenceRole } from "../facts/occurrences.js";
import type { Term } from "../facts/terms.js";

/** No name of a class or a function is longer, even with its package. */
export const MAX_QUOTED_NAME = 200;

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
