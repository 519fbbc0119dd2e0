// Whether a method can implement an interface's method, in a language where no declaration says so.
import { isType } from "../facts/symbol-kinds.js";
import { familyWithId, type Family } from "../languages/catalog.js";
import { lastPartOf } from "./lookup.js";
import { memoize } from "./memoize.js";
import type { Model, SymbolRow } from "./model.js";
import { ownerNameOf } from "./symbols.js";

/** It is false only where the parameters or the results surely differ. */
export function canImplement(model: Model, method: SymbolRow, wanted: SymbolRow): boolean {
  if (method.name !== wanted.name) return false;
  const [given, expected] = [method, wanted].map((each) => typesIn(model, each.family, each.signature));
  if (!given || !expected) return true;

  const isGeneric = () =>
    [method, ...ownersOf(model, wanted)].some(({ signature }) => /^[^)]*\w\[/.test(signature));
  const mayBeSame = (one: string, other = "") =>
    one === other || isGeneric() || hasOtherSpellings(model, `${one} ${other}`, method.family);
  return given.every(
    (types, list) =>
      types.length === expected[list]?.length &&
      types.every((type, at) => mayBeSame(type, expected[list]?.[at])),
  );
}

const typesIn = memoize((_, family: Family, signature: string) =>
  familyWithId(family)?.conventions?.typesInSignature?.(signature),
);

function ownersOf(model: Model, member: SymbolRow): SymbolRow[] {
  const { unit, family } = member;
  const qualifiedName = ownerNameOf(member);
  return model.symbols.where({ name: lastPartOf(qualifiedName), qualifiedName, unit, family });
}

/** An alias is another name for a type, and a type that is written out may name its own parameters. */
const hasOtherSpellings = memoize((model, types: string, family: Family): boolean => {
  const names = types.match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];
  if (/\b(func|struct|interface)\b.*\b\1\b/.test(types)) return true;
  return model.symbols.where({ names, family }).some((each) => isType(each) && each.signature.includes("="));
});
