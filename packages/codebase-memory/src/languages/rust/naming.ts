// Modules and macros, fields, and other items have separate namespaces in Rust, so each group gets its own key.
import type { FactsBuilder } from "../../facts/builder.js";
import type { Draft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";

export const moduleName = (name: string) => `${name}::`;
export const macroName = moduleName;
export const fieldName = (name: string | number) => `.${name}`;
export const implName = (typeName: string) => `impl ${typeName}`;

/** `r#type` and `type` are one name. */
export function nameOf(node: SyntaxNode | undefined): string {
  const text = node?.text ?? "";
  return text.startsWith("r#") ? text.slice(2) : text;
}

/** Types, variants and constants start with a capital. The compiler warns about names that break this convention. */
export function isCapitalized(name: string): boolean {
  return /^_*\p{Lu}/u.test(name);
}

export function isPublic(item: SyntaxNode): boolean {
  return item.has("visibility_modifier");
}

/** Gives a declaration its name in the module, trait, `impl` or block being read. */
export function introduce(draft: Draft, build: FactsBuilder, isConfigured = true): Draft {
  const { container } = build;
  const isAssociated = container.role === "class" || container.name.startsWith(implName(""));
  const isRedundant = isAssociated ? container.member(draft.name) : build.scope.own(draft.name);
  if (!isConfigured && isRedundant) return draft;

  if (!isAssociated) build.scope.bind(draft.name, draft, "both");
  const isInBlock = container.role === "function" || container.role === "variable";
  return isInBlock ? draft : container.add(draft);
}

/** The declaration of a name, if it is in the part of the file that has been read so far. */
export function declarationOf(name: string, build: FactsBuilder): Draft | undefined {
  const term = build.scope.find(name)?.meanings[0]?.term;
  return term?.op === "declared" ? term : undefined;
}
