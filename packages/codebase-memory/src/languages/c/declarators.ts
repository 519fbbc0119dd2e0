import type { FactsBuilder, SymbolOptions } from "../../facts/builder.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import type { Draft, SymbolDraft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isHeaderPath } from "./headers.js";
import { placeOf } from "./names.js";

/** A declared name, and what the `*`, `&`, `[]` and `()` around it say about its type. */
export interface Declarator {
  name: SyntaxNode | undefined;
  /** The node with the parameters, for a function or a pointer to one. */
  signature: SyntaxNode | undefined;
  isFunction: boolean;
  /** It is a pointer, a reference or an array. */
  isIndirect: boolean;
  /** One entry for each dimension of an array. It is `undefined` if the size is not written. */
  sizes: readonly (SyntaxNode | undefined)[];
}

const NO_SIZES: Declarator["sizes"] = [];

export function declaratorOf(node: SyntaxNode | undefined): Declarator {
  const found: Declarator = {
    name: undefined,
    signature: undefined,
    isFunction: false,
    isIndirect: false,
    sizes: NO_SIZES,
  };
  let inner = node;
  while (inner?.type.endsWith("_declarator") && inner.type !== "structured_binding_declarator") {
    if (inner.type.endsWith("function_declarator"))
      Object.assign(found, { signature: inner, isFunction: true });
    else if (/pointer|reference|array/.test(inner.type))
      Object.assign(found, { isFunction: false, isIndirect: true });
    if (inner.type.endsWith("array_declarator")) found.sizes = [...found.sizes, inner.field("size")];

    const isBare = /reference|parenthesized|variadic|attributed/.test(inner.type);
    inner = isBare
      ? inner.children.findLast(({ type }) => type !== "attribute_declaration")
      : inner.field("declarator");
  }
  const cast = inner?.type === "qualified_identifier" ? inner.children.at(-1) : inner;
  if (cast?.type === "operator_cast") return { ...declaratorOf(cast.field("declarator")), name: inner };
  return { ...found, name: inner };
}

export function hasSpecifier(declaration: SyntaxNode, keyword: string): boolean {
  return declaration.children.some(
    ({ type, text }) => type === "storage_class_specifier" && text === keyword,
  );
}

/** Whether other files can use what is declared here, as far as `static`, `private` and `namespace {` say. */
export function isVisible(declaration: SyntaxNode, build: FactsBuilder): boolean {
  if (placeOf(build).isInternal) return false;
  if (build.container.role !== "class") return isHeader(build) || !hasSpecifier(declaration, "static");

  let label = outermost(declaration).previous;
  while (label && label.type !== "access_specifier") label = label.previous;
  return label ? label.text !== "private" : build.container.symbol?.kind !== "class";
}

export function isHeader(build: FactsBuilder): boolean {
  return isHeaderPath(build.path);
}

/** Makes a symbol of a declaration, with its template parameters and the macros that begin its line. */
export function publish(
  draft: Draft,
  kind: SymbolKind,
  names: readonly string[],
  build: FactsBuilder,
  options: Omit<SymbolOptions, "extent" | "qualifier">,
): SymbolDraft {
  const whole = outermost(options.node);
  const qualifier = build.body ? undefined : [...placeOf(build).path, ...names.slice(0, -1)].join(".");
  const symbol = build.publish(
    draft,
    kind,
    { ...options, node: whole, qualifier, body: options.body },
    names.at(-1),
  );

  const { source } = whole.tree;
  const lineStart = source.lastIndexOf("\n", whole.start) + 1;
  if (whole.start - lineStart < 80 && /^[\w\s(]+$/.test(source.slice(lineStart, whole.start)))
    symbol.header.start = lineStart;
  symbol.header.end = options.body?.start ?? options.node.end;
  return symbol;
}

function outermost(node: SyntaxNode): SyntaxNode {
  const { parent } = node;
  const isPart =
    parent?.type === "template_declaration" || (node.role === "type" && parent?.type === "type_definition");
  const isMember = node.role === "type" && parent?.type === "field_declaration";
  return isPart || isMember ? outermost(parent) : node;
}
