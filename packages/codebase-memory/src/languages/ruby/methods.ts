import type { FactsBuilder } from "../../facts/builder.js";
import { PROTOCOL, methodKey } from "../../facts/model.js";
import type { OccurrenceRole } from "../../facts/occurrences.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { UNKNOWN, call, first, member, union, valueOf, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { qualifierOf } from "./constants.js";
import { classItself, contextOf, gather, selfOn, shareMember, withContext, type Side } from "./context.js";
import { documentationOf, documentedTypes } from "./documentation.js";
import { attributeKey, memberName } from "./keys.js";

export interface Definition {
  name: string;
  kind: SymbolKind;
  side: Side | undefined;
  /** The whole statement. */
  node: SyntaxNode;
  nameNode: SyntaxNode | undefined;
  headerEnd?: number;
}

/** The name that a symbol or a plain string spells. */
export function literalName(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "simple_symbol") return node.text.slice(1);
  if (node?.type === "hash_key_symbol") return node.text;
  const [content, ...more] =
    node?.type === "string" || node?.type === "delimited_symbol" ? node.children : [];
  return content?.type === "string_content" && more.length === 0 ? content.text : undefined;
}

/** Records a use of a method at its name, which may be written as a symbol or a string, as in `send(:name)`. */
export function useMethod(role: OccurrenceRole, method: Term, node: SyntaxNode, build: FactsBuilder): Term {
  const { source } = node.tree;
  let position = node.start;
  while (position < node.end - 1 && "&:\"'".includes(source.charAt(position))) position++;
  return build.useAt(role, method, position);
}

export function declareMethod(definition: Definition, build: FactsBuilder): Draft {
  const { name, kind, side, node, nameNode, headerEnd = node.end } = definition;
  const { section, helpers } = contextOf(build);
  const draft = side
    ? shareMember(side, name, "function", build)
    : build.declare(methodKey(name), "function");
  if (!side) helpers.bind(draft.name, draft);
  if (!side && helpers === build.moduleScope) build.module.add(draft);
  if (side && section.modifier === "module_function") offerOn(classItself(side.type), side, name, build);
  draft.isGetter = name === PROTOCOL.element;
  if (side && /\w=$/.test(name))
    draft.accesses = { target: member(selfOn(side), name.slice(0, -1)), role: "write" };

  const isExported = section.modifier !== "private" && (side !== undefined || helpers === build.moduleScope);
  const options = { node, nameNode, qualifier: side && qualifierOf(side.type), isExported };
  const symbol = build.publish(draft, side || kind !== "method" ? kind : "function", options, name);
  symbol.header.end = headerEnd;
  // In `private def name`, the comment stands above the call of `private`.
  symbol.documentation = documentationOf(
    (node.parent?.type === "argument_list" && node.parent.parent) || node,
  );
  return draft;
}

/** Reads a method's parameters and body, whether it is written with `def` or as a block. */
export function readMethod(
  draft: Draft,
  side: Side | undefined,
  code: SyntaxNode | undefined,
  build: FactsBuilder,
): void {
  const list = code?.field("parameters");
  const yields: Term[][] = [];
  const method = { name: draft.symbol?.name ?? "", side, firstParameter: list?.first?.text, yields };
  const changes = side ? { method, receiver: side, otherReceivers: [] } : { method };

  build.within(draft, () =>
    withContext(build, changes, () => {
      const documented = documentedTypes(draft.symbol?.documentation ?? "", build);
      bindParameters(list, (name) => documented.get(name) ?? UNKNOWN, build);
      const { returns } = build.inBody(UNKNOWN, (body) => body.returns.push(build.read(code?.field("body"))));
      // Ruby does not declare the types of parameters, so the signature holds the types that the method yields to its
      // block.
      const parameters = (yields[0] ?? []).map((_, position) =>
        union(yields.map((args) => args[position] ?? UNKNOWN)),
      );
      const result = first(documented.get("return") ?? UNKNOWN, union(returns));
      draft.signatures.push({ typeParameters: [], parameters, returns: result });
    }),
  );
}

export function bindParameters(
  list: SyntaxNode | undefined,
  typeOf: (name: string, position: number) => Term,
  build: FactsBuilder,
): void {
  for (const [position, parameter] of list?.children.entries() ?? []) {
    if (parameter.type === "destructured_parameter") bindParameters(parameter, () => UNKNOWN, build);
    else {
      const nameNode = parameter.field("name") ?? parameter;
      const name = nameNode.text;
      build.local(nameNode);
      build.read(parameter.field("value"));
      build.scope.bind(name, parameter.type.includes("splat") ? UNKNOWN : typeOf(name, position));
    }
  }
}

export function returning(method: Draft, returns: Term): void {
  method.signatures.push({ typeParameters: [], parameters: [], returns });
}

/** Defines the methods of `attr_reader`, `attr_writer` and similar macros. A struct's fields have no `statement`. */
export function defineAccessors(
  names: readonly SyntaxNode[],
  { reads, writes }: { reads: boolean; writes: boolean },
  statement: SyntaxNode | undefined,
  build: FactsBuilder,
  side = contextOf(build).methods,
): void {
  const macro = statement ? `${statement.field("method")?.text} ` : "";
  const documentation = statement ? documentationOf(statement) : "";
  const documented = documentedTypes(documentation, build).get("return") ?? UNKNOWN;

  // An accessor's extent is only its name, so that adding a name to the list changes no other fingerprint.
  function declare(name: string, node: SyntaxNode): Draft {
    const draft = declareMethod({ name, kind: "property", side, node, nameNode: undefined }, build);
    if (draft.symbol) {
      draft.symbol.header.prefix = draft.symbol.context = macro;
      draft.symbol.documentation = documentation;
    }
    return draft;
  }

  for (const node of names) {
    const name = literalName(node);
    if (name === undefined) continue;
    const owner = side ? selfOn(side) : UNKNOWN;
    const stored = member(owner, `@${name}`);
    if (reads) {
      const reader = declare(name, node);
      reader.accesses = { target: stored, role: "read" };
      returning(reader, first(documented, valueOf(stored)));
      if (side) shareMember(side, attributeKey(`@${name}`), "alias", build).values.push(reader);
    }
    if (writes)
      declare(`${name}=`, node).accesses = { target: union([stored, member(owner, name)]), role: "write" };
  }
}

/** A generated setter that is no symbol of its own. A call of it counts as a write of the attribute `name`. */
export function defineHiddenSetter(side: Side, name: string, build: FactsBuilder): void {
  shareMember(side, `${name}=`, "function", build).accesses = {
    target: member(selfOn(side), name),
    role: "write",
  };
}

/** An alias is a method that calls the original. */
export function defineAlias(node: SyntaxNode, names: readonly SyntaxNode[], build: FactsBuilder): void {
  const [name, original] = names.map(
    (each) => literalName(each) ?? (node.type === "alias" ? each.text : undefined),
  );
  const side = contextOf(build).methods;
  if (!name || !original || name.startsWith("$")) return;

  const draft = declareMethod({ name, kind: "method", side, node, nameNode: names[0] }, build);
  const target = member(side ? selfOn(side) : UNKNOWN, original);
  returning(draft, call(build.within(draft, () => useMethod("call", target, names[1] ?? node, build))));
}

/** Lets a method of one side be called on another, as `module_function` does. */
export function offerOn(side: Side, home: Side, name: string, build: FactsBuilder): void {
  gather(side, name, "alias", build).values.push(member(selfOn(home), name));
}

/** Handles `private :name`, which comes after the method's definition. */
export function makePrivate({ type, isStatic }: Side, name: string, build: FactsBuilder): void {
  const symbol = build.module.member(memberName(type, name, isStatic))?.symbol;
  if (symbol) symbol.isExported = false;
}
