// Where arguments have labels, the labels choose among overloads, and an argument's position does not tell its parameter.
import { TRAILING_CLOSURE, type Declaration, type Label } from "../../facts/model.js";
import type { Values } from "./values.js";

/** Values are compared by the identity of their declarations, so each call's shape has one copy. */
const copies = new WeakMap<Declaration, Map<string, Declaration | undefined>>();

/**
 * The candidates that accept arguments with these labels. Each gets a signature that lists only the parameters that
 * the call fills, in the order of the call, so that later steps can pair them with the arguments by position.
 */
export function acceptingLabels(candidates: Values, written: readonly string[]): Values {
  return candidates.flatMap((candidate): Values => {
    if (candidate.kind !== "declared") return [candidate];
    const known = copies.get(candidate.declaration) ?? new Map<string, Declaration | undefined>();
    copies.set(candidate.declaration, known);
    const shape = `${written.length} ${written.join()}`;
    if (!known.has(shape)) known.set(shape, asCalled(candidate.declaration, written));
    const declaration = known.get(shape);
    return declaration ? [{ ...candidate, declaration }] : [];
  });
}

function asCalled(declaration: Declaration, written: readonly string[]): Declaration | undefined {
  const signature = declaration.signatures?.[0];
  if (!signature?.labels) return declaration;
  const parameters = positionsOf(signature.labels, written)?.map((at) => signature.parameters[at] ?? 0);
  return (
    parameters && {
      ...declaration,
      signatures: [{ ...signature, parameters, optional: 0, takesRest: false }],
    }
  );
}

/** The position of each argument's parameter, or `undefined` if the arguments do not fit. */
function positionsOf(labels: readonly Label[], written: readonly string[]): number[] | undefined {
  const positions: number[] = [];
  const firstFree = (fits: (label: Label, at: number) => boolean | undefined) =>
    labels.findIndex((label, at) => !positions.includes(at) && fits(label, at));

  for (const name of written) {
    const previous = positions.at(-1) ?? -1;
    if (name === TRAILING_CLOSURE) positions.push(-1);
    else if (name !== "") positions.push(firstFree((label) => label.name === name));
    else positions.push(labels[previous]?.isRest ? previous : firstFree((label) => label.isPositional));
  }

  // A closure after the parentheses fills a parameter that the other arguments have left.
  const trailing = written.indexOf(TRAILING_CLOSURE);
  if (trailing >= 0) {
    const previous = positions[trailing - 1] ?? -1;
    const choices = [
      firstFree((label, at) => at > previous && label.isClosure && !label.isOptional),
      firstFree((label, at) => at > previous && label.isClosure),
    ];
    positions[trailing] = choices.find((at) => at >= 0) ?? -1;
  }
  const lacksOne = firstFree((label) => !label.isOptional && !label.isRest) >= 0;
  return lacksOne || positions.includes(-1) ? undefined : positions;
}
