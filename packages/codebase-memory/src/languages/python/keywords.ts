// Keyword arguments. Most are only the names of parameters, but some set or select a field.
import type { FactsBuilder } from "../../facts/builder.js";
import { UNKNOWN, classOf, first, instance, keyword, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";
import { dottedName } from "./names.js";

/** These take only their own parameters, so no keyword of theirs is a field. */
const PLAIN_BUILTINS = words("enumerate int max min open print round sorted str sum zip");
/** Each copies its first argument, and changes the fields that the keywords name. */
const COPIERS = /^((dataclasses|copy)\.)?replace$|^(attrs?\.)?evolve$/;
/** The methods of Django's managers and query sets whose keywords are fields of the model. */
const QUERIES = words("filter exclude get aget");
const UPDATES = words("create acreate update aupdate get_or_create update_or_create");

interface Call {
  calleeNode: SyntaxNode | undefined;
  callee: Term;
  firstArgument: Term | undefined;
}

export function useKeyword(nameNode: SyntaxNode, call: Call, build: FactsBuilder): void {
  const { calleeNode, callee, firstArgument } = call;
  const name = nameNode.text;
  const method = calleeNode?.field("attribute")?.text ?? "";

  if (QUERIES.has(method) || UPDATES.has(method)) {
    const model = modelOf(calleeNode, build);
    if (model !== UNKNOWN || name.includes("__"))
      return useLookup(UPDATES.has(method) ? "write" : "read", model, nameNode, build);
  }
  const written =
    calleeNode?.type === "identifier" || calleeNode?.first?.type === "identifier" ? calleeNode.text : "";
  if (PLAIN_BUILTINS.has(written) && !build.scope.find(written)) return build.local(nameNode);

  const receiver = method === "_replace" && callee.op === "member" ? callee.operands[0] : undefined;
  const copied = COPIERS.test(written) ? firstArgument : receiver;
  const own = keyword(callee, name);
  build.use("write", copied ? first(own, keyword(classOf(copied), name)) : own, nameNode);
}

/** The model of a chain of calls that starts with `Model.objects`. */
function modelOf(chain: SyntaxNode | undefined, build: FactsBuilder): Term {
  for (let node = chain; node?.type === "attribute" || node?.type === "call"; node = node.first) {
    if (node.field("attribute")?.text === "objects") return instance(dottedName(node.first, build));
  }
  return UNKNOWN;
}

/** In `author__name__exact`, the first part is a field of the model, and each of the others may be a field too. */
function useLookup(role: "read" | "write", model: Term, nameNode: SyntaxNode, build: FactsBuilder): void {
  let position = nameNode.start;
  for (const part of nameNode.text.split("__")) {
    if (part !== "") build.useAt(role, member(position === nameNode.start ? model : UNKNOWN, part), position);
    position += part.length + 2;
  }
}
