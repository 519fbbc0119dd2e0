// In `orders.stream().collect(toMap(each -> …))`, the lambda's type comes from the call around the collector. So a
// collector or a comparator is read as a method of the type that is expected of it, which the prelude declares.
import type { SyntaxNode } from "../../syntax/tree.js";

const MAKERS =
  /^(comparing(Double|Int|Long)?|groupingBy|partitioningBy|summing(Double|Int|Long)|to(Collection|(Unmodifiable)?(List|Map|Set)))$/;

/** Whether a call makes a collector or a comparator. */
export function isMaker(node: SyntaxNode): boolean {
  if (node.type !== "method_invocation" || !MAKERS.test(node.field("name")?.text ?? "")) return false;
  const object = node.field("object");
  return !object || (object.type === "identifier" && /^(Collectors|Comparator)$/.test(object.text));
}
