import type { SyntaxNode } from "../../syntax/tree.js";
import type * as code from "../sketch/code.js";
import type { Sketcher } from "../sketch/sketcher.js";

/** Routes need no method's body, so only those that may make a request or build its URL are kept. */
export function mayMakeRequest(body: SyntaxNode | undefined): body is SyntaxNode {
  return /"\/|\b(?:perform|exchange|uri|given|\w+For(?:Object|Entity))\(|[mM]vc\./.test(body?.text ?? "");
}

export function annotationsOf(node: SyntaxNode, sketch: Sketcher): code.Code[] {
  return sketch.all(node.child("modifiers")?.children.filter(({ type }) => type.endsWith("annotation")));
}
