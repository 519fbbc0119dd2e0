// Which fields are symbols, and what they are called.
import type { FactsBuilder } from "../../facts/builder.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import type { Draft, SymbolDraft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isPrivate, skipDecorators } from "./naming.js";

/** A literal with more keys than this, nested ones included, is a table of data, and its keys are no symbols. */
const MAX_KEYS = 1_000;

export interface FieldPlace {
  node: SyntaxNode;
  nameNode: SyntaxNode;
  /** Its value, which the signature leaves out. */
  body?: SyntaxNode;
  /** By default, the innermost symbol around it. */
  owner?: SymbolDraft;
}

export function publishField(
  draft: Draft,
  kind: SymbolKind,
  build: FactsBuilder,
  place: FieldPlace,
): SymbolDraft {
  const { node, nameNode, body, owner = build.owner } = place;
  const isExported = owner?.isExported === true && !isPrivate(node, draft.name);
  const qualifier = owner?.qualifiedName ?? "";
  const symbol = build.publish(draft, kind, { node, nameNode, body, qualifier, isExported });
  skipDecorators(symbol.header, node);
  // A field can be given a function, or the type of one, as in `save: Store["save"]`.
  draft.forwardsCalls = true;
  symbol.isData = true;
  symbol.yieldsToNamesake = true;
  return symbol;
}

/**
 * Leaves a function's name out of the names of what is declared inside it. Notes are anchored to qualified names,
 * which must not depend on whether amk recognises the function that wraps it.
 */
export function keepOuterNames({ symbol }: Draft): void {
  if (!symbol) return;
  symbol.innerQualifier = symbol.qualifiedName.slice(0, -symbol.name.length - 1);
  symbol.yieldsToNamesake = true;
}

/** A type literal in one of these describes a value in passing, and declares nothing. */
const PASSING = new Set([
  "as_expression",
  "satisfies_expression",
  "type_assertion",
  "constraint",
  "type_predicate",
]);

/** Whether a field's type is part of a declaration: of an interface, an alias, a signature or a constant. */
export function namesItsFields(field: SyntaxNode, build: FactsBuilder): boolean {
  const { container } = build;
  for (let node = field.parent; node; node = node.parent) {
    const { type } = node;
    if (PASSING.has(type) || (node.role === "right" && node.parent?.type === "conditional_type"))
      return false;
    if (type === "interface_declaration" || type === "type_alias_declaration") return true;
    if (type === "statement_block" || type === "program" || type === "class_body") break;
    if (node.role === "body" && node.parent?.type === "arrow_function") break;
    if (node.index === container.symbol?.header.node.index) return true;
  }
  return build.owner !== undefined && build.body === undefined;
}

export function isRecordType(annotation: SyntaxNode): boolean {
  return /^:\s*((Readonly|Partial)<\s*)*(Record<|\{\s*(readonly )?\[)/.test(annotation.text);
}

/** The node that an expression is the value of, past any parentheses, assertions and `Object.freeze`. */
export function holderOfValue(value: SyntaxNode): SyntaxNode | undefined {
  const { parent } = value;
  switch (parent?.type) {
    case "parenthesized_expression":
    case "satisfies_expression":
      return holderOfValue(parent);
    case "as_expression":
      return parent.has("const") ? holderOfValue(parent) : parent;
    case "arguments":
      return parent.parent?.field("function")?.text === "Object.freeze"
        ? holderOfValue(parent.parent)
        : parent;
    default:
      return parent;
  }
}

/** Whether the keys of an object literal are the members of a constant. Under a declared type, they set its fields. */
export function isConstantObject(object: SyntaxNode, build: FactsBuilder): boolean {
  const { symbol } = build.container;
  const holder = symbol && !build.body ? holderOfValue(object) : undefined;
  if (!holder || holder.index !== symbol?.header.node.index) return false;
  if (holder.type === "pair") return symbol.isData === true && !isInRecord(holder);

  const isConstant =
    holder.type === "variable_declarator" ? symbol.kind === "constant" : holder.has("static");
  const annotation = holder.field("type");
  return isConstant && (!annotation || isRecordType(annotation)) && countKeys(object) <= MAX_KEYS;
}

/** The values of a record have a declared type, so their keys are not new fields. */
function isInRecord(pair: SyntaxNode): boolean {
  return pair.parent !== undefined && holderOfValue(pair.parent)?.field("type") !== undefined;
}

function countKeys({ tree, index }: SyntaxNode): number {
  let count = 0;
  for (let at = index, end = tree.after(index); at < end; at++) if (tree.typeAt(at) === "pair") count++;
  return count;
}
