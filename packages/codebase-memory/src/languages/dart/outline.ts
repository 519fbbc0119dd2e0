import type { SyntaxNode } from "../../syntax/tree.js";
import type { Definition, Outline } from "../outline/description.js";
import { childrenOf, define } from "../outline/select.js";

/** The node that holds a signature together with its modifiers and initialisers. */
export function headOf(signature: SyntaxNode): SyntaxNode {
  const { parent } = signature;
  return parent?.type === "method_signature" || parent?.type === "declaration" ? parent : signature;
}

/** The signature and the body of a member or a top-level function are siblings in the tree. */
export function bodyOf(signature: SyntaxNode): SyntaxNode | undefined {
  let body = headOf(signature).next;
  while (body?.isComment) body = body.next;
  return body?.type === "function_body" ? body : undefined;
}

function readFunction(signature: SyntaxNode): Definition {
  const [head, body] = [headOf(signature), bodyOf(signature)];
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

/** At the top level, no node holds a variable together with its keywords and type. */
export function looseParts(list: SyntaxNode): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let part = list.previous; part && LOOSE_PARTS.test(part.type); part = part.previous)
    parts.unshift(part);
  return parts;
}

function readVariables(list: SyntaxNode): Definition[] {
  const whole = list.parent?.type === "declaration" ? list.parent : list;
  const extent = [...(list.parent?.index === 0 ? looseParts(list) : []), whole];
  const kind = list.type === "static_final_declaration_list" ? "constant" : "variable";
  return list.children.map((each) => ({
    kind,
    name: each.first,
    body: each.child("=") ?? extent.at(-1)?.next,
    extent,
  }));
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
  calls: {},
  strings: ["string_literal"],
  comments: { comment: true, documentation_comment: true },
  annotations: { annotation: true },
  private: /(?<![\w$])_[\w$]*$/,
};
