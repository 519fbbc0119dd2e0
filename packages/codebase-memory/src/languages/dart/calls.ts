import type { FactsBuilder } from "../../facts/builder.js";
import { first, member, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readLabels, type Callee } from "../labelled/callee.js";
import { CONSTRUCTOR } from "../labelled/functions.js";
import { namesake, readCall } from "../nominal/calls.js";
import { operandsIn } from "./operands.js";
import { typeArguments } from "./types.js";

/** Containers of services and of state return the type that they are asked for, as in `context.read<Cart>()`. */
const LOOKUPS = /^(read|watch|of|get|find|I|instance|getIt|locator|sl|di|serviceLocator)$/;

export function construction(type: Term, at?: SyntaxNode): Callee {
  return { readings: [{ ...namesake(valueOf(member(type, CONSTRUCTOR))), constructs: type }], at, type };
}

/** Reads a call whose arguments and type arguments are children of `holder`. */
export function readInvocation(callee: Callee, holder: SyntaxNode, build: FactsBuilder): Term {
  const { readings, at } = callee;
  const written = holder.child("arguments")?.children ?? [];
  const names = written.map((each) => each.child("label")?.first);
  readLabels(callee, names, build);
  const types = callee.typeArguments ?? typeArguments(holder.child("type_arguments"), build);
  const args = written.map((each) => operandsIn(each).at(-1));
  const result = readCall(
    readings,
    { at, args, labels: names.map((name) => name?.text ?? ""), typeArguments: types, hasNoOverloads: true },
    build,
  );
  const [asked, ...more] = types;
  return asked && more.length === 0 && LOOKUPS.test(at?.text ?? "") ? first(result, asked) : result;
}
