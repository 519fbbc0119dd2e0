import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, builtinOf, first, parameterOf, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isConfigured, publishItem } from "./attributes.js";
import { memberOptions } from "./impls.js";
import { introduce, nameOf } from "./naming.js";
import { bindFrom, bindPattern } from "./patterns.js";
import { readGenerics, typeParameterNamed } from "./types.js";

const readItem: Reader = (node, build) => {
  const draft = introduce(build.declare(nameOf(node.field("name")), "function"), build, isConfigured(node));
  const options = memberOptions(node, build);
  publishItem(node, draft, "isExported" in options ? "method" : "function", build, options);
  if (draft.name === "main" && build.container === build.module)
    build.isEntryPoint = !/(^|\/)build\.rs$/.test(build.path);

  build.within(draft, () => build.inScope("function", () => readFunction(node, draft, build)));
};

export const functionReaders: Readers = {
  function_item: readItem,
  function_signature_item: readItem,

  closure_expression: (node, build, expected) =>
    readClosure(build, () => readClosureParts(node, expected, build)),

  return_expression: (node, build) => void build.read(node.first, build.body?.expectedReturn),
};

/** Makes a symbol of the closure in `let name = |…| …`. Returns `false`, having read nothing, for any other `let`. */
export function readNamedClosure(node: SyntaxNode, expected: Term, build: FactsBuilder): boolean {
  const [nameNode, closure] = [node.field("pattern"), node.field("value")];
  if (nameNode?.type !== "identifier" || closure?.type !== "closure_expression") return false;
  // A mutable variable of a written type may be given another function later.
  if (node.has("mutable_specifier") && node.field("type")) return false;

  const draft = build.declare(nameOf(nameNode), "function");
  build.publishClosure(draft, { node, nameNode, body: closure.field("body") });
  build.within(draft, () => readClosure(build, () => readClosureParts(closure, expected, build), draft));
  bindFrom(node.end, draft.name, draft, build);
  return true;
}

function readClosureParts(node: SyntaxNode, expected: Term, build: FactsBuilder): Term {
  for (const [position, parameter] of node.field("parameters")?.children.entries() ?? []) {
    const type = parameter.type === "parameter" ? build.read(parameter.field("type")) : UNKNOWN;
    const pattern = parameter.type === "parameter" ? parameter.field("pattern") : parameter;
    bindPattern(pattern, first(type, parameterOf(expected, position)), build);
  }
  const written = build.read(node.field("return_type"));
  return first(written, build.read(node.field("body"), written));
}

/** `read` binds the closure's parameters and gives its result. */
export function readClosure(
  build: FactsBuilder,
  read: () => Term,
  draft = build.declare("", "function"),
): Term {
  // A closure sees variables as they are at its own position, so it gets a block's scope and not a function's.
  const returns = build.inScope("block", read);
  draft.signatures.push({ typeParameters: [], parameters: [], returns });
  return draft;
}

function readFunction(node: SyntaxNode, draft: Draft, build: FactsBuilder): void {
  const typeParameters = readGenerics(node, build);
  const parameters: Term[] = [];

  for (const parameter of node.field("parameters")?.children ?? []) {
    const pattern = parameter.field("pattern");
    if (parameter.type === "self_parameter") build.scope.bind("self", build.name(parameter, "type", "Self"));
    if (parameter.type !== "parameter") continue;

    const type = build.read(parameter.field("type"));
    bindPattern(pattern, type, build);
    if (pattern?.type !== "self") parameters.push(callbackOf(parameter.field("type"), build) ?? type);
  }

  const result = build.read(node.field("return_type"));
  const isAsync = node.child("function_modifiers")?.has("async");
  // A function without a receiver may also infer the parameters of its type, as `Vec::from` does.
  const isGeneric = typeParameters.length > 0 || !build.scope.own("self");
  draft.signatures.push({
    typeParameters,
    parameters,
    returns: isAsync ? builtinOf("Future", result) : result,
    isGeneric,
  });
  build.inBody(result, () => build.read(node.field("body"), result));
}

/** If a parameter has the type `F` where `F: Fn(A) -> B`, this returns that function, so that `B` can be inferred. */
function callbackOf(type: SyntaxNode | undefined, build: FactsBuilder): Term | undefined {
  const bounds = typeParameterNamed(type?.text ?? "", build)?.values;
  return bounds?.find((bound) => bound.op === "declared");
}
