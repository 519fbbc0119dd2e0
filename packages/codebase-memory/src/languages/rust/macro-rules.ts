// The rules of `macro_rules!` are tokens, and most names in them get their meaning only where the macro is used.
import type { FactsBuilder } from "../../facts/builder.js";
import { UNKNOWN, member } from "../../facts/terms.js";
import { SyntaxNode } from "../../syntax/tree.js";
import { fieldName, nameOf } from "./naming.js";

export const ASSIGNMENT = /^([-+*/%^&|]|<<|>>)?=$/;

/** Records the macro's own variables, and each field or method that its rules name after a dot. */
export function readMacroRules({ tree, index }: SyntaxNode, build: FactsBuilder): void {
  for (let at = index + 1, end = tree.after(index); at < end; at++) {
    const type = tree.typeAt(at);
    if (type === "metavariable") build.locals.push((tree.starts[at] ?? 0) + 1);
    if (type !== "identifier" || tree.typeAt(at - 1) !== ".") continue;

    const node = new SyntaxNode(tree, at);
    const after = node.next?.text ?? "";
    if (after.startsWith("(") || after === "::") build.use("call", member(UNKNOWN, nameOf(node)), node);
    else build.use(ASSIGNMENT.test(after) ? "write" : "read", member(UNKNOWN, fieldName(nameOf(node))), node);
  }
}
