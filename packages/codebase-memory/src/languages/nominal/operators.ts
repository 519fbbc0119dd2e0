import type { FactsBuilder } from "../../facts/builder.js";
import { first, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { foreignType } from "./names.js";

const TESTS = new Set(["==", "!=", "<", ">", "<=", ">=", "&&", "||"]);

/**
 * A binary operation has the type of its operands. The exceptions are tests, and the joining of a value to a string.
 */
export function operation(node: SyntaxNode, build: FactsBuilder): Term {
  const operands = build.readAll(node.children);
  if (TESTS.has(node.field("operator")?.type ?? "")) return foreignType("boolean");
  const text = operands.find((each) => each.op === "external" && each.label === "string");
  return text ?? valueOf(first(...operands));
}
