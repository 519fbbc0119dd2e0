// A Zustand store without a written type has the state that its creator returns: `create((set, get) => ({ … }))`.
import type { FactsBuilder } from "../../facts/builder.js";
import { UNKNOWN, call, first, parameterOf, union, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";

/** The type that gives a function its parameters. The creator of a store, or of a slice, also sees its own result. */
export function withOwnState(node: SyntaxNode, creator: Draft, expected: Term, build: FactsBuilder): Term {
  const parameters = node.field("parameters")?.children;
  if ((parameters?.[0] ?? node.field("parameter"))?.text !== "set") return expected;
  const importsZustand = [...build.imports.keys()].some((specifier) => /^zustand(\/|$)/.test(specifier));
  if (parameters?.[1]?.text !== "get" && !importsZustand) return expected;

  const functionOf = (takes: Term[], returns: Term) => {
    const draft = build.declare("", "function");
    draft.signatures.push({ typeParameters: [], parameters: takes, returns });
    return draft;
  };
  const state = first(call(parameterOf(expected, 1)), call(creator));
  const set = functionOf([union([state, functionOf([state], state)])], UNKNOWN);
  return functionOf([set, functionOf([], state)], UNKNOWN);
}
