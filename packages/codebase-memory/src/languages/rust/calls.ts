// What calls and fields mean, both where the grammar has parsed them and among a macro's tokens.
import type { FactsBuilder } from "../../facts/builder.js";
import {
  UNKNOWN,
  call,
  first,
  item,
  member,
  overload,
  parameterOf,
  specialize,
  valueOf,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { fieldName, nameOf } from "./naming.js";
import { ownerTerm, pathTerm, type Segment } from "./paths.js";

/** Reads one argument, given what the callee takes it to be. */
export type Argument = (expected: Term) => Term;

export function callMethod(
  receiver: Term,
  method: Segment,
  args: readonly Argument[],
  build: FactsBuilder,
): Term {
  const result = apply(member(receiver, method.name), method, args, build);
  // These are mostly derived, and so declared nowhere.
  return method.name === "clone" || method.name === "to_owned" ? receiver : result;
}

export function callPath(
  path: readonly Segment[],
  args: readonly Argument[],
  expected: Term,
  build: FactsBuilder,
): Term {
  const last = path.at(-1);
  if (!last) return UNKNOWN;
  if (last.name === "default" && path.length > 1) {
    const owner = path.at(-2)?.name === "Default" ? expected : ownerTerm(path.slice(0, -1), build);
    return first(apply(member(owner, last.name), last, args, build), owner);
  }
  if (/^(try_)?from$/.test(last.name) && path.length > 1) {
    // A type may convert from many others, each in an `impl` of its own.
    const values = args.map((read) => read(UNKNOWN));
    return call(
      build.use("call", overload(valueOf(pathTerm(path, build, "value")), values), last.node),
      values,
    );
  }
  const callee = pathTerm(path, build, "value");
  const result = apply(callee, last, args, build);
  return last.name === "Self" ? callee : result;
}

export function fieldOf(owner: Term, name: string): Term {
  const field = member(owner, fieldName(name));
  return /^\d+$/.test(name) ? first(field, item(owner, Number(name))) : field;
}

/** Records a use of the field of `owner` that `name` spells, and returns the field. A tuple's numbers are no uses. */
export function useField(role: "read" | "write", owner: Term, name: SyntaxNode, build: FactsBuilder): Term {
  const field = fieldOf(owner, nameOf(name));
  return /^\d/.test(name.text) ? field : build.use(role, field, name);
}

function apply(named: Term, name: Segment, args: readonly Argument[], build: FactsBuilder): Term {
  const callee = specialize(build.use("call", named, name.node), name.typeArguments ?? []);
  return call(callee, readArguments(callee, args));
}

export function readArguments(callee: Term, args: readonly Argument[]): Term[] {
  const values: Term[] = [];
  for (const read of args) values.push(read(parameterOf(callee, values.length, values)));
  return values;
}
