import type { SyntaxNode } from "../../syntax/tree.js";
import type * as code from "../sketch/code.js";
import type { Sketcher } from "../sketch/sketcher.js";

export function annotationsOf(node: SyntaxNode, sketch: Sketcher): code.Code[] {
  return sketch.all(node.child("modifiers")?.children.filter(({ type }) => type.endsWith("annotation")));
}
