// Keyword arguments. Most are only the names of parameters, but some set or select a field.
import type { FactsBuilder } from "../../facts/builder.js";
import { UNKNOWN, classOf, first, instance, keyword, member, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";
import { modelOf } from "./models.js";
import { dottedName } from "./names.js";

/** These take only their own parameters, so no keyword of theirs is a field. */
const PLAIN_BUILTINS = words("enumerate int max min open print round sorted str sum zip");
/** Each copies its first argument, and changes the fields that the keywords name. */
const COPIERS = /^((dataclasses|copy)\.)?replace$|^(attrs?\.)?evolve$/;
/** The methods of Django's managers and query sets whose keywords are fields of the model. */
const QUERIES = words("filter exclude get aget");
const UPDATES = words("create acreate update aupdate get_or_create update_or_create");
const SHORTCUTS = /^(\w+\.)?a?get_(object|list)_or_404$/;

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
    const role = UPDATES.has(method) ? "write" : "read";
    const written = writtenModel(calleeNode, build);
    const model = first(written, modelOf(callee.op === "member" ? (callee.operands[0] ?? UNKNOWN) : UNKNOWN));
    if (written !== UNKNOWN || name.includes("__")) return useLookup(role, model, nameNode, build);
    return void build.use(role, first(keyword(callee, name), member(model, name)), nameNode);
  }
  if (firstArgument && SHORTCUTS.test(calleeNode?.text ?? ""))
    return useLookup("read", first(instance(firstArgument), modelOf(firstArgument)), nameNode, build);
  const written =
    calleeNode?.type === "identifier" || calleeNode?.first?.type === "identifier" ? calleeNode.text : "";
  if (PLAIN_BUILTINS.has(written) && !build.scope.find(written)) return build.local(nameNode);

  const receiver = method === "_replace" && callee.op === "member" ? callee.operands[0] : undefined;
  const copied = COPIERS.test(written) ? firstArgument : receiver;
  const own = keyword(callee, name);
  build.use("write", copied ? first(own, keyword(classOf(copied), name)) : own, nameNode);
}

/** The model of a chain of calls that starts with `Model.objects`. */
function writtenModel(chain: SyntaxNode | undefined, build: FactsBuilder): Term {
  for (let node = chain; node?.type === "attribute" || node?.type === "call"; node = node.first) {
    if (node.field("attribute")?.text === "objects") return instance(dottedName(node.first, build));
  }
  return UNKNOWN;
}

/** In `author__name__exact`, the first part is a field of the model, and the second a field of the related one. */
function useLookup(role: "read" | "write", model: Term, nameNode: SyntaxNode, build: FactsBuilder): void {
  let position = nameNode.start;
  let owner = model;
  for (const part of nameNode.text.split("__")) {
    const field = part === "" ? UNKNOWN : build.useAt(role, member(owner, part), position);
    owner = first(modelOf(field), valueOf(field));
    position += part.length + 2;
  }
}
