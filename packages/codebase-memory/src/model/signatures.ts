// Whether a method can implement an interface's method, in a language where no declaration says so.
import { isType } from "../facts/symbol-kinds.js";
import { conventionsOf } from "../languages/catalog.js";
import type { Model, SymbolRow } from "./model.js";
import { ownerNameOf } from "./symbols.js";

/** It is false only where the parameters or the results surely differ. */
export function canImplement(model: Model, method: SymbolRow, wanted: SymbolRow): boolean {
  if (method.name !== wanted.name) return false;
  const [given, expected] = [method, wanted].map((each) =>
    conventionsOf(each).typesInSignature?.(each.signature),
  );
  if (!given || !expected) return true;

  const owner = model.symbols.where({
    qualifiedName: ownerNameOf(wanted),
    unit: wanted.unit,
    family: wanted.family,
  });
  const isGeneric = [method, ...owner].some(({ signature }) => /^[^)]*\w\[/.test(signature));
  const mayBeSame = (one: string, other = "") =>
    one === other || isGeneric || hasOtherSpellings(model, `${one} ${other}`, method);
  return given.every(
    (types, list) =>
      types.length === expected[list]?.length &&
      types.every((type, at) => mayBeSame(type, expected[list]?.[at])),
  );
}

/** An alias is another name for a type, and a type that is written out may name its own parameters. */
function hasOtherSpellings(model: Model, types: string, { family }: SymbolRow): boolean {
  const names = types.match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];
  if (/\b(func|struct|interface)\b.*\b\1\b/.test(types)) return true;
  return model.symbols.where({ names, family }).some((each) => isType(each) && each.signature.includes("="));
}
