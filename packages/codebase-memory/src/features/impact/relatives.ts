// The other symbols whose uses may run a given one.
import { lastPartOf } from "../../model/lookup.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { classConstructedBy, isCalledImplicitly } from "../../model/relatives.js";
import { overriddenBy, ownerOf, variantSearchOf, variantsOf } from "../../model/relatives.js";
import { ownerNameOf } from "../../model/symbols.js";
import { substitutedBy } from "../../model/usage/registered-names.js";
import type { GraphNode } from "./link-group.js";

export interface Relative {
  id: number;
  relation: "dispatch" | "implicit";
  /** `super.f()` calls a supertype's method, and never another override. */
  withSuper: boolean;
}

export function relativesOf(model: Model, symbol: SymbolRow): Relative[] {
  const found: Relative[] = [];
  for (const { id } of overriddenBy(model, symbol))
    found.push({ id, relation: "dispatch", withSuper: false });
  for (const { id } of substitutedBy(model, symbol))
    found.push({ id, relation: "dispatch", withSuper: false });
  for (const { id } of variantsOf(model, symbol)) found.push({ id, relation: "dispatch", withSuper: true });
  const owner = isCalledImplicitly(symbol) && !classConstructedBy(model, symbol) && ownerOf(model, symbol);
  if (owner) found.push({ id: owner.id, relation: "implicit", withSuper: true });
  return found;
}

/** The names that will be looked up to find the owners and relatives of these nodes. */
export function namesAround(nodes: readonly GraphNode[]): { name: string; file?: number; unit?: string }[] {
  const named = [];
  for (const { symbol, conventions, file } of nodes) {
    const variants = symbol && variantSearchOf(symbol, conventions);
    if (variants) named.push(variants);
    if (symbol && symbol.name !== symbol.qualifiedName)
      named.push({ name: lastPartOf(ownerNameOf(symbol)), file: file?.id });
  }
  return named;
}
