// A test of a field, such as `shape.kind === "circle"`, shows which variants of a union a value can be.
import type { Evaluator } from "./evaluator.js";
import type { Values } from "./values.js";

/**
 * The values whose field `name` can be one of `tags`, or with `isEqual` off, can be something else. A value is
 * dropped only if its type lists the literals that the field can hold.
 */
export function variantsOf(
  evaluator: Evaluator,
  values: Values,
  name: string,
  tags: Values,
  isEqual: boolean,
): Values {
  const tested = values.length > 1 ? literalsIn(tags) : undefined;
  // A value that differs from one of several possible tags may still equal the others.
  if (!tested || (!isEqual && tested.length > 1)) return values;

  const remaining = values.filter((value) => {
    const held = literalsIn(evaluator.force(evaluator.members.of([value], name)));
    return held?.some((literal) => tested.includes(literal) === isEqual) ?? true;
  });
  return remaining.length > 0 ? remaining : values;
}

function literalsIn(values: Values): string[] | undefined {
  const names = values.map((value) => (value.kind === "external" ? value.name : undefined));
  return names.length > 0 && names.every((name) => name !== undefined) ? names : undefined;
}
