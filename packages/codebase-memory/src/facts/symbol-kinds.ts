export const SYMBOL_KINDS = [
  "class",
  "interface",
  "struct",
  "enum",
  "type",
  "namespace",
  "function",
  "method",
  "property",
  "constant",
  "variable",
  "macro",
] as const;

export type SymbolKind = (typeof SYMBOL_KINDS)[number];

const TYPE_KINDS: ReadonlySet<SymbolKind> = new Set(["class", "interface", "struct", "enum", "type"]);

export function isType({ kind }: { kind: SymbolKind }): boolean {
  return TYPE_KINDS.has(kind);
}
