import type { Reader, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { member } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { useType } from "./types.js";

const annotation: Reader = (node, build) => {
  const name = node.field("name");
  if (!name) return;
  const type = useType("type", name, build);
  for (const argument of node.field("arguments")?.children ?? []) {
    const key = argument.field("key");
    if (key) build.use("write", member(type, methodKey(key.text)), key);
    build.read(key ? argument.field("value") : argument);
  }
};

export const annotationReaders: Readers = { annotation, marker_annotation: annotation };

/** The first of a declaration's annotations that has one of these simple names. */
export function annotationOf(declaration: SyntaxNode, ...names: string[]): SyntaxNode | undefined {
  return declaration
    .child("modifiers")
    ?.children.find((each) => names.includes(each.field("name")?.text.replace(/.*\./s, "") ?? ""));
}

/** The text that an annotation gives to one of its elements, without the quotes of a string. */
export function argumentOf(annotated: SyntaxNode | undefined, element: string): string | undefined {
  const argument = annotated
    ?.field("arguments")
    ?.children.find((each) => (each.field("key")?.text ?? "value") === element);
  return (argument?.field("value") ?? argument)?.text.replace(/^"|"$/g, "");
}
