import type { FactsBuilder } from "../../facts/builder.js";
import type { Draft, Term } from "../../facts/terms.js";

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

export function introduce(draft: Draft, build: FactsBuilder): Draft {
  build.scope.bind(draft.name, draft, "both");
  return build.body ? draft : build.module.add(draft);
}

/** Whether a name is bound inside the function that is being read. */
export function isLocal(name: string, build: FactsBuilder): boolean {
  const binding = build.scope.find(name);
  return binding !== undefined && binding !== build.moduleScope.own(name);
}

/** A local is in scope only after its declaration, so `x := x.Next()` reads the outer `x`. */
export function bindFrom(from: number, name: string, term: Term, build: FactsBuilder): void {
  build.scope
    .binding(name)
    .meanings.push({ term, space: "value", from, certainUntil: Infinity, isStrictlyOrdered: true });
}
