import type { SyntaxNode } from "../../syntax/tree.js";

export function hasModifier(node: SyntaxNode, modifier: string): boolean {
  return node.child("modifiers")?.children.some(({ text }) => text === modifier) ?? false;
}

export function isExported(node: SyntaxNode): boolean {
  return !hasModifier(node, "private") && !hasModifier(node, "internal");
}

/** The grammar attaches the comment above a file's first declaration to the imports. */
export function misplacedDocumentation({ previous }: SyntaxNode): string | undefined {
  if (previous?.type !== "import_list" && previous?.type !== "package_header") return undefined;
  const start = previous.text.lastIndexOf("/**");
  return start >= 0 && previous.text.trimEnd().endsWith("*/") ? previous.text.slice(start) : undefined;
}
