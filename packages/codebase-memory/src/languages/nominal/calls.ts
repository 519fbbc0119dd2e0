import type { FactsBuilder } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { UNKNOWN, call, construct, first, instance, member, overload } from "../../facts/terms.js";
import { parameterOf, specialize, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { receivers } from "./names.js";

/** One thing that a call may mean. */
export interface Reading {
  callee: Term;
  /** The callee may stand for several functions, of which the arguments choose one. */
  isOverloaded: boolean;
  /** Nothing in the call points to it, so it counts only if it is found. */
  isTentative?: boolean;
  /** For an extension: the value that it is called on. */
  receiver?: Term;
}

export interface CallParts {
  /** Where the name is. Without it, the call is of a value and leaves no edge. */
  at?: SyntaxNode;
  args: readonly (SyntaxNode | undefined)[];
  typeArguments?: readonly Term[];
}

export const method = (owner: Term, name: string): Reading => ({
  callee: member(owner, methodKey(name)),
  isOverloaded: true,
});

export const value = (callee: Term): Reading => ({ callee, isOverloaded: false });

/** A class or a variable that has the called name. */
export const namesake = (callee: Term): Reading => ({ callee, isOverloaded: true });

export const extension = (callee: Term, receiver: Term): Reading => ({
  callee,
  isOverloaded: true,
  isTentative: true,
  receiver,
});

/** A method of an enclosing class, or else one that the file imports. */
export function unqualified(name: SyntaxNode, build: FactsBuilder): Reading[] {
  const imported = { callee: build.name(name, "both", methodKey(name.text)), isOverloaded: true };
  return [...receivers(build).map((each) => method(each, name.text)), imported];
}

/** Reads a call that means the first of `readings` that leads anywhere. Returns its result. */
export function readCall(readings: readonly Reading[], parts: CallParts, build: FactsBuilder): Term {
  const { at, args, typeArguments = [] } = parts;
  const values: Term[] = [];
  const withValuesSoFar = ({ callee, isOverloaded, isTentative, receiver }: Reading) => {
    const given = receiver ? [receiver, ...values] : [...values];
    const unread = args.slice(values.length).map(() => UNKNOWN);
    const chosen = isOverloaded ? overload(callee, [...given, ...unread], isTentative) : callee;
    return { given, chosen, specialized: specialize(chosen, typeArguments) };
  };

  // A lambda's types depend on the overload, so for its sake that is chosen by the arguments before it.
  for (const argument of args) {
    const expected = (argument && isContextual(argument) ? readings : [])
      .map(withValuesSoFar)
      .map(({ specialized, given }) => parameterOf(specialized, given.length, given));
    values.push(build.read(argument, first(...expected)));
  }

  const calls = readings.map(withValuesSoFar);
  if (at) build.use("call", first(...calls.map(({ chosen }) => chosen)), at);
  return first(...calls.map(({ specialized, given }) => call(specialized, given)));
}

/** Whether an argument takes its type from the parameter. */
function isContextual({ type }: SyntaxNode): boolean {
  return (
    type.startsWith("lambda_") ||
    type === "implicit_object_creation_expression" ||
    type === "declaration_expression"
  );
}

/** Reads `new Type(…)`, which is a call of the type. */
export function readConstruction(type: Term, parts: CallParts, build: FactsBuilder): Term {
  const { at, args, typeArguments = [] } = parts;
  const specialized = specialize(type, typeArguments);
  if (at) build.use("call", type, at);
  const values = args.map((argument, position) => build.read(argument, parameterOf(specialized, position)));
  return typeArguments.length > 0
    ? instance(type, typeArguments)
    : first(construct(type, values), instance(type));
}
