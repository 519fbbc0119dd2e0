import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { UNKNOWN, builtinOf, valueOf, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { shareExtension } from "../labelled/extensions.js";
import {
  CONSTRUCTOR,
  readLabelledFunction,
  writtenOr,
  type LabelledParameter,
} from "../labelled/functions.js";
import { declareAt, place } from "../labelled/symbols.js";
import { makeCallable } from "../nominal/declarations.js";
import { childrenOf, select } from "../outline/select.js";
import { readValue } from "./expressions.js";
import { openScope } from "./packages.js";
import { readPattern } from "./patterns.js";
import { readTypeParameters } from "./types.js";

export const memberReaders: Readers = {
  function_definition: readMethod,
  function_declaration: readMethod,
  val_definition: readVariables,
  val_declaration: readVariables,
  var_definition: readVariables,
  var_declaration: readVariables,

  extension_definition(node, build) {
    const owner = build.container;
    const methods = build.declare("", "class");
    build.inScope("block", () => {
      readTypeParameters(node, build);
      const lists = childrenOf(node, "parameters");
      const receivers = bindParameters(lists, build);
      const receiver = receivers[lists.findIndex((list) => !isImplicit(list))]?.[0]?.type ?? UNKNOWN;
      // The methods of one extension call one another without the receiver.
      openScope(methods, build);
      const body = node.children.filter(({ type }) => !type.endsWith("parameters"));
      build.within(methods, () => build.readAll(body));
      for (const each of methods.members)
        shareExtension(each, receiver, build, {
          isPrivate: owner.role === "function" || !each.symbol?.isExported,
        });
    });
  },
};

export function isMember({ parent }: SyntaxNode): boolean {
  return /^(compilation_unit|\w*template_body|enum_(body|case_definitions)|extension_definition)$/.test(
    parent?.type ?? "",
  );
}

/** The compiler fills such a list, so a call leaves it out. */
export function isImplicit(list: SyntaxNode): boolean {
  return list.has("implicit") || list.has("using");
}

export function readParameter(node: SyntaxNode, build: FactsBuilder): LabelledParameter {
  const name = node.field("name");
  // A `using` list can hold types without names.
  const written = name ? node.field("type") : node;
  const isRest = written?.type === "repeated_parameter_type" || undefined;
  const type = build.read(isRest ? written?.first : written);
  const fallback = node.field("default_value");
  build.local(name);
  build.read(fallback, type);
  const label = { name: name?.text, isPositional: true, isOptional: fallback && true, isRest } as const;
  return { name: name?.text, type, rest: isRest && builtinOf("Seq", type), label };
}

export function bindParameters(lists: readonly SyntaxNode[], build: FactsBuilder): LabelledParameter[][] {
  return lists.map(({ children }) => {
    const parameters = children.map((each) => readParameter(each, build));
    for (const { name, rest, type } of parameters) if (name) build.scope.bind(name, rest ?? type);
    return parameters;
  });
}

function readMethod(node: SyntaxNode, build: FactsBuilder): void {
  const name = node.field("name");
  const all = childrenOf(node, "parameters");
  const lists = all.filter((list) => !isImplicit(list));
  const text = name?.text ?? "";
  const key = text === "this" ? CONSTRUCTOR : lists.length > 0 ? methodKey(text) : text;
  const draft = place(declareAt(name, key, "function", build), isMember(node), build);
  draft.isGetter = lists.length === 0;
  if (text === "main" || /@main\b/.test(node.child("annotation")?.text ?? "")) build.isEntryPoint = true;

  let later: LabelledParameter[][] = [];
  const readHead = () => {
    const typeParameters = readTypeParameters(node, build);
    build.readAll(childrenOf(node, "annotation"));
    // An override inherits its default values, so any of its parameters may be optional.
    const isOverride = /\boverride\b/.test(node.child("modifiers")?.text ?? "");
    const [own = [], ...others] = bindParameters(all, build).filter((_, at) =>
      lists.some(({ index }) => index === all[at]?.index),
    );
    later = others;
    const parameters = own.map((each): LabelledParameter =>
      isOverride ? { ...each, label: { ...each.label, isOptional: true } } : each,
    );
    const written = node.field("return_type");
    return { typeParameters, parameters, returns: written && build.read(written) };
  };
  readLabelledFunction(draft, build, readHead, (expected) =>
    valueOf(readValue(node.field("body"), expected, build)),
  );

  const [signature] = draft.signatures;
  if (signature) signature.returns = build.within(draft, () => curried(later, signature.returns, build));
  if (text === "apply" && isMember(node)) makeCallable(build.container, draft, build);
}

/** Each further list of parameters belongs to a function that the one before it returns. */
function curried(lists: readonly LabelledParameter[][], result: Term, build: FactsBuilder): Term {
  return lists.reduceRight(
    (returns, parameters): Draft =>
      readLabelledFunction(build.declare("", "function"), build, () => ({
        parameters,
        returns,
        isGeneric: true,
      })),
    result,
  );
}

function readVariables(node: SyntaxNode, build: FactsBuilder): void {
  const pattern = select(node, "pattern|name");
  const read = () => {
    build.readAll(childrenOf(node, "annotation"));
    const written = build.read(node.field("type"));
    return writtenOr(written, valueOf(readValue(node.field("value"), written, build)));
  };
  const declare = (name: SyntaxNode) => declareAt(name, name.text, "variable", build);
  const bind = (draft: Draft, value: Term) => {
    draft.values.push(value);
    if (draft.symbol || isMember(node)) place(draft, isMember(node), build);
    else build.scope.bind(draft.name, value);
  };

  if (pattern?.type !== "identifier")
    return readPattern(pattern, read(), build, (name, value) => bind(declare(name), value));
  const draft = declare(pattern);
  bind(draft, draft.symbol ? build.within(draft, read) : read());
}
