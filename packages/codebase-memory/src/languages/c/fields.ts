import type { FactsBuilder } from "../../facts/builder.js";
import type { Draft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { declaratorOf, isHeader, isVisible, publish } from "./declarators.js";

/** Makes a symbol of a field of a struct, a union or a class that is not static. */
export function publishField(
  draft: Draft,
  node: SyntaxNode,
  nameNode: SyntaxNode,
  value: SyntaxNode | undefined,
  build: FactsBuilder,
): void {
  // A parameter list of the old style, or text that the grammar could not read, can also end up in a class.
  if (node.type !== "field_declaration" || nameNode.text === "") return;
  const body = value ?? node.field("type")?.field("body");
  const isExported = isHeader(build) && isVisible(node, build);
  publish(draft, "property", [...holdersOf(node), nameNode.text], build, {
    node,
    nameNode,
    body,
    isExported,
  });
}

/** A struct without a name goes by the field or variable that holds it, so `x` is `Box.size.x` and not `Box.x`. */
function holdersOf(field: SyntaxNode): string[] {
  let list = field.parent;
  while (list?.type.startsWith("preproc_")) list = list.parent;
  const [type, declaration] = [list?.parent, list?.parent?.parent];
  if (!type || !declaration || type.field("name")) return [];

  const declarator = declaration.field("declarator");
  // The name of a plain `typedef` is the struct's own name already.
  if (declaration.type === "type_definition" && !declarator?.type.endsWith("_declarator")) return [];
  const name = declaratorOf(declarator).name?.text;
  return [
    ...(declaration.type === "field_declaration" ? holdersOf(declaration) : []),
    ...(name ? [name] : []),
  ];
}
