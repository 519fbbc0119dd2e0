// The meaning of calls and fields. Both the parsed expressions and the tokens of a macro use these functions.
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

/** Reads one argument. `expected` is the type of its parameter. */
export type Argument = (expected: Term) => Term;

export function callMethod(
  receiver: Term,
  method: Segment,
  args: readonly Argument[],
  build: FactsBuilder,
): Term {
  const result = apply(member(receiver, method.name), method, args, build);
  // These methods usually come from `derive`, so they have no declaration that gives their result.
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
    // A type can have one `impl From` for each source type, so the argument chooses among them.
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
