// A use of one declaration can also be a use of another: calling a generated getter reads its field.
import type { OccurrenceRole } from "../../facts/occurrences.js";
import type { Evaluator } from "./evaluator.js";
import type { Declared, Values } from "./values.js";

export interface Accessed {
  symbol: Declared;
  /** Without one, the role is that of the use which led here. */
  role: OccurrenceRole | undefined;
}

const NONE: readonly Accessed[] = [];

/** The symbols that a use of these values also uses, directly or through one another. */
export function accessedBy(evaluator: Evaluator, values: Values): readonly Accessed[] {
  if (!values.some((value) => value.kind === "declared" && value.declaration.accesses)) return NONE;
  const found: Accessed[] = [];
  const seen = new Set(values.map((value) => value.kind === "declared" && value.declaration));

  const follow = (accessors: Values, outerRole: OccurrenceRole | undefined): void => {
    for (const accessor of accessors) {
      if (accessor.kind !== "declared" || accessor.isGuess || !accessor.declaration.accesses) continue;
      const { target, role = outerRole } = accessor.declaration.accesses;
      for (const value of evaluator.evaluate(accessor.file, target, evaluator.unbound)) {
        if (value.kind !== "declared" || value.isGuess || seen.has(value.declaration)) continue;
        seen.add(value.declaration);
        if (value.declaration.symbol !== undefined && value.file.id !== undefined)
          found.push({ symbol: { ...value, via: accessor.via }, role });
        follow([value], role);
      }
    }
  };
  follow(values, undefined);
  return found;
}
