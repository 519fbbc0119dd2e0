import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Outline } from "../description.js";
import { qualified, select } from "../select.js";

const KINDS = new Map<string, Definition["kind"]>([
  ["defmodule", "namespace"],
  ["defprotocol", "interface"],
  ["defimpl", "extension"],
  ["def", "function"],
  ["defp", "function"],
  ["defmacro", "macro"],
  ["defmacrop", "macro"],
  ["defguard", "function"],
  ["defguardp", "function"],
  ["defdelegate", "function"],
]);

const attributeName = (node: SyntaxNode) =>
  node.has("@") ? (select(node, "operand/target")?.text ?? "") : "";

/** The name in `name`, `name(a)`, `name(a) when b`, `name :: type` or `a + b`. */
function nameIn(head: SyntaxNode | undefined): SyntaxNode | undefined {
  if (head?.type === "identifier") return head;
  if (head?.type === "call")
    return head.field("target")?.text === "unquote" ? undefined : nameIn(head.field("target"));
  const operator = head?.field("operator");
  return operator?.text === "when" || operator?.text === "::" ? nameIn(head?.field("left")) : operator;
}

/** In Elixir, a definition is a call like any other. */
function readCall(call: SyntaxNode): Definition | undefined {
  const kind = KINDS.get(call.field("target")?.text ?? "");
  if (!kind) return undefined;
  const head = call.child("arguments")?.first;
  const body = select(call, "arguments/keywords|do_block");
  if (kind === "function" || kind === "macro") return { kind, name: nameIn(head), body };

  const opening = body && select(body, "unary_operator");
  const documentation =
    opening && attributeName(opening) === "moduledoc" ? select(opening, "operand/arguments") : undefined;
  return { kind, ...qualified(head), body, documentation };
}

function readAttribute(node: SyntaxNode): Definition | undefined {
  const attribute = attributeName(node);
  const value = select(node, "operand/arguments")?.first;
  if (/^(typep?|opaque)$/.test(attribute)) return { kind: "type", name: nameIn(value) };
  if (/^(macro)?callback$/.test(attribute)) return { kind: "function", name: nameIn(value) };
  return undefined;
}

export const outline: Outline = {
  definitions: { call: readCall, unary_operator: readAttribute },
  calls: { call: "dot/right|identifier" },
  strings: ["string", "charlist", "sigil"],
  comments: { comment: true, unary_operator: (node) => /^(module|type)?doc$/.test(attributeName(node)) },
  annotations: { unary_operator: (node) => /^(spec|impl|deprecated)$/.test(attributeName(node)) },
  hasClauses: true,
  private: /^(def(macro|guard)?p|@typep)\b/,
};
