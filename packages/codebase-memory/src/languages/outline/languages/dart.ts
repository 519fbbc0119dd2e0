import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Outline } from "../description.js";
import { childrenOf, define, select } from "../select.js";

/** The signature and the body of a member or a top-level function are siblings in the tree. */
function readFunction(signature: SyntaxNode): Definition {
  const { parent } = signature;
  const head = parent?.type === "method_signature" || parent?.type === "declaration" ? parent : signature;
  let body = head.next;
  while (body?.isComment) body = body.next;
  if (body?.type !== "function_body") body = undefined;

  const operator = signature.child("operator");
  const symbol = operator?.next;
  return {
    kind: /^[gs]etter/.test(signature.type) ? "property" : "function",
    name: symbol
      ? { node: symbol, text: `operator${symbol.text}` }
      : childrenOf(signature, "identifier").at(-1),
    body: head.child("initializers") ?? body,
    extent: body ? [head, body] : [head],
  };
}

const LOOSE_PARTS =
  /^(?:\w+_builtin|type_identifier|type_arguments|inferred_type|\w+_type|late|external|[.?])$/;

function readVariables(list: SyntaxNode): Definition[] {
  const extent = [list.parent?.type === "declaration" ? list.parent : list];
  // At the top level, no node holds a variable together with its keywords and type.
  if (list.parent?.index === 0) {
    for (let part = list.previous; part && LOOSE_PARTS.test(part.type); part = part.previous)
      extent.unshift(part);
  }
  const kind = list.type === "static_final_declaration_list" ? "constant" : "variable";
  return list.children.map((each) => ({
    kind,
    name: each.first,
    body: each.child("=") ?? extent.at(-1)?.next,
    extent,
  }));
}

/** The grammar reads `a.b(c)` as three siblings: `a`, `.b` and `(c)`. */
function calleeOf(selector: SyntaxNode): SyntaxNode | undefined {
  const before = selector.has("argument_part") ? selector.previous : undefined;
  return before?.type === "identifier" ? before : select(before?.first, "identifier");
}

export const outline: Outline = {
  definitions: {
    class_definition: define("class", "name|mixin_application_class/identifier"),
    mixin_declaration: define("class", "identifier", "class_body"),
    extension_declaration: define("class"),
    extension_type_declaration: define("class"),
    enum_declaration: define("enum"),
    enum_constant: define("constant"),
    type_alias: (node) => {
      const names = childrenOf(node, "type_identifier");
      return { kind: "type", name: node.has("=") ? names[0] : names.at(-1) };
    },
    function_signature: readFunction,
    getter_signature: readFunction,
    setter_signature: readFunction,
    operator_signature: readFunction,
    constructor_signature: readFunction,
    constant_constructor_signature: readFunction,
    factory_constructor_signature: readFunction,
    redirecting_factory_constructor_signature: (node) => ({
      ...readFunction(node),
      name: childrenOf(node, "identifier").findLast(({ start }) => start < (node.child("=")?.start ?? 0)),
    }),
    static_final_declaration_list: readVariables,
    initialized_identifier_list: readVariables,
  },
  calls: {
    selector: calleeOf,
    cascade_section: (node) =>
      node.has("argument_part") ? select(node, "cascade_selector/identifier") : undefined,
    new_expression: "type_identifier",
    const_object_expression: "type_identifier",
  },
  strings: ["string_literal"],
  comments: { comment: true, documentation_comment: true },
  annotations: { annotation: true },
  private: /(?<![\w$])_[\w$]*$/,
};
