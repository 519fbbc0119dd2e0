// `Owner.member`, where the project has the owner and the owner has no such member.
import { listed } from "@amk/core/output";
import { isType } from "../facts/symbol-kinds.js";
import { hasForeignSupertype } from "./hierarchy.js";
import { supertypesOf } from "./inheritance.js";
import { lastPartOf, lookUpSymbol, splitSymbolArgument } from "./lookup.js";
import type { Model, SymbolRow } from "./model.js";
import { membersNamed } from "./relatives.js";
import { ownerNameOf } from "./symbols.js";

export interface MissingMember {
  member: string;
  /** Says what the owner lacks, and which members have that name. */
  note: string;
}

const MAX_NAMED = 4;

/** For an argument that names no symbol. */
export function missingMember(model: Model, argument: string): MissingMember | undefined {
  const { path, name } = splitSymbolArgument(argument);
  const member = lastPartOf(name);
  const owner = name.slice(0, -member.length - 1);
  if (!/^[\p{L}\w$.]+$/u.test(owner) || !/^[#@$]?[\p{L}\w$]+[?!]?$/u.test(member)) return undefined;
  const types = lookUpSymbol(model, path === undefined ? owner : `${path}#${owner}`).matches.filter(isType);
  if (types.length === 0) return undefined;

  const places = (symbols: readonly SymbolRow[]) =>
    listed(
      [...new Set(symbols.map((each) => `${each.qualifiedName} (${each.path}:${each.line})`))],
      MAX_NAMED,
    );
  const inherited = types
    .flatMap((type) => supertypesOf(model, type))
    .flatMap((type) => membersNamed(model, type, member));
  if (inherited.length > 0)
    return { member, note: `${owner} declares no member "${member}", but inherits ${places(inherited)}` };

  const others = model.symbols
    .where({ name: member })
    .filter((each) => ownerNameOf(each) && !each.isLocal)
    .sort((a, b) => a.isTest - b.isTest);
  const lack = types.some((type) => hasForeignSupertype(model, type))
    ? `${owner} declares no member "${member}", though a base outside the project may give it one`
    : `${owner} has no member "${member}"`;
  const rest = others.length > 0 ? `members of that name: ${places(others)}` : "no other type declares one";
  return { member, note: `${lack}; ${rest}` };
}
