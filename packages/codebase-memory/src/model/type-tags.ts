// `typedef struct tag { … } name;` gives one type two names, and its members are named after the tag.
import { conventionsOf } from "../languages/catalog.js";
import type { Model, SymbolRow } from "./model.js";

/** Of these members, those that `name.member` means if `name` is another name for their type. */
export function membersByAlias(model: Model, members: readonly SymbolRow[], written: string): SymbolRow[] {
  const [alias = "", ...rest] = written.split(".");
  if (rest.length === 0 || !members.some((each) => conventionsOf(each).aliasedType)) return [];

  // An alias can stand for another alias.
  const names = new Set([alias]);
  for (const name of names) {
    for (const type of model.symbols.where({ name, kind: "type" })) {
      const aliased = conventionsOf(type).aliasedType?.exec(type.signature)?.[1];
      if (aliased) names.add(aliased);
    }
  }
  const endings = [...names].map((name) => `.${[name, ...rest].join(".")}`);
  return members.filter(({ qualifiedName }) =>
    endings.some((ending) => `.${qualifiedName}`.endsWith(ending)),
  );
}
