import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Outline } from "../description.js";
import { select } from "../select.js";

const KINDS = new Map<string, Definition["kind"]>([
  ["def", "variable"],
  ["defonce", "variable"],
  ["defn", "function"],
  ["defn-", "function"],
  ["defmacro", "macro"],
  ["defmulti", "function"],
  ["defmethod", "method"],
  ["deftest", "function"],
  ["defprotocol", "interface"],
  ["definterface", "interface"],
  ["defrecord", "class"],
  ["deftype", "class"],
  ["defstruct", "struct"],
]);

const headOf = (list: SyntaxNode | undefined) => select(list, "value/sym_name");
const kindOf = (list: SyntaxNode | undefined) => KINDS.get(headOf(list)?.text ?? "");

function readForm(list: SyntaxNode): Definition | undefined {
  const [, ...parts] = list.children;
  const around = kindOf(list.parent);
  const isMethod = (around === "class" || around === "interface") && parts[0]?.type === "vec_lit";
  const kind = isMethod ? "method" : kindOf(list);
  if (!kind) return undefined;

  const parameters = kind === "variable" ? -1 : parts.findIndex(({ type }) => type === "vec_lit");
  const docstring = list.child("str_lit");
  return {
    kind,
    name: isMethod ? headOf(list) : select(parts[0], "sym_name"),
    body: parts[Math.max(parameters, 0) + 1],
    documentation: docstring?.isComment ? docstring : undefined,
  };
}

/** A documentation string follows the name, and is not the definition's value. */
function isDocstring(node: SyntaxNode): boolean {
  const list = node.parent;
  return (
    kindOf(list) !== undefined &&
    list?.children[2]?.index === node.index &&
    node.next?.type !== ")" &&
    headOf(list)?.text !== "defmethod"
  );
}

export const outline: Outline = {
  definitions: { list_lit: readForm },
  calls: { list_lit: headOf, anon_fn_lit: headOf },
  strings: [],
  comments: {
    comment: true,
    dis_expr: true,
    str_lit: isDocstring,
    list_lit: (list) => headOf(list)?.text === "comment",
  },
  private: /^\(defn- |:private\b/,
};
