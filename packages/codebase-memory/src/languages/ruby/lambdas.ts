// A lambda that a method assigns to a local variable is a symbol. A constant that holds one is a symbol already.
import type { FactsBuilder } from "../../facts/builder.js";
import type { Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { assignVariable, readVariable } from "../dynamic/variables.js";

const CALLS = /^(call|yield|===)$/;

/** Reads `name = ->(x) { … }`, or the same with `lambda`, `proc` or `Proc.new`. Returns nothing for other assignments. */
export function readNamedLambda(node: SyntaxNode, build: FactsBuilder): Term | undefined {
  const [nameNode, value] = [node.field("left"), node.field("right")];
  const body = value && build.body && nameNode?.type === "identifier" ? bodyOf(value) : undefined;
  if (!nameNode || !body) return undefined;

  const draft = build.declare(nameNode.text, "function");
  build.publishClosure(draft, { node, nameNode, body });
  // It is assigned first, because a lambda can call itself.
  assignVariable(draft.name, draft, node.start, build);
  build.within(draft, () => build.read(value));
  return draft;
}

function bodyOf(value: SyntaxNode): SyntaxNode | undefined {
  if (value.type === "lambda") return value.field("body");
  const block = value.type === "call" ? value.field("block") : undefined;
  const maker = block && value.tree.source.slice(value.start, block.start);
  return maker && /^(lambda|proc|Proc\.new)\s*$/.test(maker) ? block : undefined;
}

/** Reads a local variable, and records the use if it may hold a named lambda. */
export function readLocal(node: SyntaxNode, build: FactsBuilder): Term {
  const value = readVariable(node, build);
  const meanings = build.scope.find(node.text)?.meanings;
  if (meanings?.some(({ term }) => term.op === "declared" && term.symbol?.name === node.text))
    build.use(isCalled(node) ? "call" : "read", value, node);
  build.local(node);
  return value;
}

/** A lambda is called as `name.call(…)`, `name.(…)` or `name[…]`. */
function isCalled({ role, parent }: SyntaxNode): boolean {
  if (parent?.type === "element_reference") return role === "object";
  return role === "receiver" && CALLS.test(parent?.field("method")?.text ?? "call");
}
