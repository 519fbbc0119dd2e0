import type { FactsBuilder } from "../../facts/builder.js";
import type { Draft } from "../../facts/terms.js";

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

export function introduce(draft: Draft, build: FactsBuilder): Draft {
  build.scope.bind(draft.name, draft, "both");
  return build.body ? draft : build.module.add(draft);
}
