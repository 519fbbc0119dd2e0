// The members of a `Struct` or a `Data` class can also be named by keyword arguments and by patterns.
import type { FactsBuilder } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import { EXTERNAL, key, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { gather, instancesOf, selfOn, shareMember } from "./context.js";
import { defineAccessors, defineHiddenSetter, literalName, useMethod } from "./methods.js";

/** A member of a struct's instances, whose own members are the struct's fields. */
const FIELDS = "_fields_";

/** `args` are those of `Struct.new` or `Data.define`. */
export function defineStruct(type: string, args: readonly SyntaxNode[], build: FactsBuilder): void {
  const side = instancesOf(type);
  gather(side, PROTOCOL.superclass, "object", build).bases.push(EXTERNAL);
  defineAccessors(args.filter(literalName), { reads: true, writes: false }, undefined, build);

  const fields = shareMember(side, FIELDS, "variable", build);
  for (const name of args.flatMap((each) => literalName(each) ?? [])) {
    fields.add(build.declare(name, "alias", member(selfOn(side), name)));
    defineHiddenSetter(side, name, build);
  }
}

/** Records the keyword arguments of `new` or `with` that set a field, if `value` turns out to be a struct. */
export function useStructKeywords(args: readonly SyntaxNode[], value: Term, build: FactsBuilder): void {
  for (const each of args) if (each.type === "pair") useStructField("write", value, each.field("key"), build);
}

export function useStructField(
  role: "read" | "write",
  value: Term,
  nameNode: SyntaxNode | undefined,
  build: FactsBuilder,
): void {
  const name = literalName(nameNode);
  if (nameNode && name) useMethod(role, key(member(value, FIELDS), name), nameNode, build);
}
