import type { FactsBuilder } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import {
  EXTERNAL,
  UNKNOWN,
  call,
  classOf,
  construct,
  first,
  instance,
  member,
  overload,
} from "../../facts/terms.js";
import { parameterOf, specialize, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { receivers } from "./names.js";

/** One thing that a call may mean. */
export interface Reading {
  callee: Term;
  /** The callee may stand for several functions, of which the arguments choose one. */
  isOverloaded: boolean;
  /** The syntax of the call does not suggest this meaning, so it counts only if the callee is found. */
  isTentative?: boolean;
  /** This is the value that an extension is called on. */
  receiver?: Term;
  /** The callee is a constructor of this type, and the call counts as a call of the type. */
  constructs?: Term;
  /** Another type has the same name, so this one is meant only if its constructor takes the arguments. */
  mustFit?: boolean;
  /** The result, where the callee does not tell it. */
  result?: Term;
}

export interface CallParts {
  /** This is the called name. A call of a value has none, and is not recorded. */
  at?: SyntaxNode;
  args: readonly (SyntaxNode | undefined)[];
  typeArguments?: readonly Term[];
  /** In a language that has labels, each argument's. It is empty for an argument that has none. */
  labels?: readonly string[];
  /** The language has no overloads, so the types of the arguments must not rule a function out. */
  hasNoOverloads?: boolean;
  /** Reads an argument, where that takes more than its node's reader. */
  readArgument?: (argument: SyntaxNode, expected: Term) => Term;
  /** What is known of each argument before it is read, such as how many parameters a lambda has. */
  previews?: readonly Term[];
  /** Whether an argument other than a lambda takes its type from the parameter. */
  takesType?: (argument: SyntaxNode) => boolean;
}

export const method = (owner: Term, name: string): Reading => ({
  callee: member(owner, methodKey(name)),
  isOverloaded: true,
});

export const value = (callee: Term): Reading => ({ callee, isOverloaded: false });

/** The call may mean a class or a variable that has the called name. */
export const namesake = (callee: Term): Reading => ({ callee, isOverloaded: true });

export const extension = (callee: Term, receiver: Term): Reading => ({
  callee,
  isOverloaded: true,
  isTentative: true,
  receiver,
});

/** A call without a receiver means a method of an enclosing class, or else a function that the file imports. */
export function unqualified(name: SyntaxNode, build: FactsBuilder): Reading[] {
  const imported = { callee: build.name(name, "both", methodKey(name.text)), isOverloaded: true };
  return [...receivers(build).map((each) => method(each, name.text)), imported];
}

/** Reads a call, and returns its result. The call means the first of `readings` that can be resolved. */
export function readCall(readings: readonly Reading[], parts: CallParts, build: FactsBuilder): Term {
  const { at, args, typeArguments = [], labels, readArgument, previews, takesType } = parts;
  const values: Term[] = [];
  const withValuesSoFar = ({
    callee,
    isOverloaded,
    isTentative,
    receiver,
    constructs,
    mustFit,
    result,
  }: Reading) => {
    const given = receiver ? [receiver, ...values] : [...values];
    const unread = args.map((_, position) => previews?.[position] ?? UNKNOWN).slice(values.length);
    const known = parts.hasNoOverloads
      ? given.map((each, position) => (receiver && position === 0 ? each : UNKNOWN))
      : given;
    const written = labels && receiver ? ["", ...labels] : labels;
    const chosen = isOverloaded ? overload(callee, [...known, ...unread], isTentative, written) : callee;
    const type = constructs && mustFit ? first(classOf(call(chosen)), EXTERNAL) : constructs;
    return { given, chosen, constructs: type, result, specialized: specialize(chosen, typeArguments) };
  };

  // A lambda's types depend on the overload, so the arguments before the lambda choose the overload.
  for (const argument of args) {
    const expected = (argument && (labels || isContextual(argument) || takesType?.(argument)) ? readings : [])
      .map(withValuesSoFar)
      .map(({ specialized, given }) => parameterOf(specialized, given.length, given));
    const type = first(...expected);
    values.push(argument && readArgument ? readArgument(argument, type) : build.read(argument, type));
  }

  const calls = readings.map(withValuesSoFar);
  if (at) build.use("call", first(...calls.map(({ chosen, constructs }) => constructs ?? chosen)), at);
  return first(
    ...calls.map(
      ({ specialized, given, constructs, result }) =>
        result ?? (constructs ? constructed(constructs, typeArguments, given) : call(specialized, given)),
    ),
  );
}

function constructed(type: Term, typeArguments: readonly Term[], values: readonly Term[]): Term {
  return typeArguments.length > 0
    ? instance(type, typeArguments)
    : first(construct(type, values), instance(type));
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
  return constructed(type, typeArguments, values);
}
