import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Outline } from "../description.js";
import { bare, select, under } from "../select.js";

const CLASS_MAKERS = new Set(["R6Class", "setRefClass", "setClass", "ggproto", "new_class"]);
const REGISTERED = new Map<string, Definition["kind"]>([
  ["setClass", "class"],
  ["setRefClass", "class"],
  ["setGeneric", "function"],
  ["setMethod", "method"],
]);

const calleeOf = (call: SyntaxNode) => select(call, "function/rhs|identifier");

function readAssignment(node: SyntaxNode): Definition | undefined {
  const [name, value] = [node.field("lhs"), node.field("rhs")];
  const assigns = /^(<<?-|=)$/.test(node.field("operator")?.type ?? "");
  if (!assigns || !value || (name?.type !== "identifier" && name?.type !== "string")) return undefined;

  if (value.type === "function_definition")
    return { kind: "function", name: bare(name), body: value.field("body") };
  if (value.type === "call" && CLASS_MAKERS.has(calleeOf(value)?.text ?? ""))
    return { kind: "class", name: bare(name), body: value.field("arguments") };
  return node.parent?.index === 0
    ? { kind: "variable", name: bare(name), body: node.field("operator") }
    : undefined;
}

/** Some calls define a name that they take as a string, as `setGeneric("price", …)` does. */
function readRegistration(call: SyntaxNode): Definition | undefined {
  const kind = REGISTERED.get(calleeOf(call)?.text ?? "");
  const parts = call.field("arguments")?.fields("argument") ?? [];
  return kind && { kind, name: bare(select(parts[0], "string")), body: parts[kind === "method" ? 2 : 1] };
}

export const outline: Outline = {
  definitions: {
    binary_operator: readAssignment,
    call: under(["program"], readRegistration),
    // A class lists its methods: `list(fee = function() …)`.
    argument(node) {
      const body = select(node, "function_definition/body");
      const isListed = body && node.parent?.parent?.first?.text === "list";
      return isListed ? { kind: "function", name: bare(node.field("name")), body } : undefined;
    },
  },
  calls: { call: calleeOf },
  strings: ["string"],
  blocks: ["function_definition"],
  private: /^\./,
};
