import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL, methodKey } from "../../facts/model.js";
import { UNKNOWN, builtinOf, first, instance, valueOf, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import {
  CONSTRUCTOR,
  readLabelledFunction,
  writtenOr,
  type LabelledParameter,
} from "../labelled/functions.js";
import { declareAt } from "../labelled/symbols.js";
import { acceptArgument } from "../named-arguments.js";
import { makeCallable, readFunction } from "../nominal/declarations.js";
import { receivers } from "../nominal/names.js";
import { childrenOf } from "../outline/select.js";
import { readPattern } from "./patterns.js";
import { introduce } from "./placing.js";
import { isType, readTypeParameters, typeIn } from "./types.js";

export const memberReaders: Readers = {
  function_declaration: readNamedFunction,
  protocol_function_declaration: readNamedFunction,
  property_declaration: readProperties,
  protocol_property_declaration: readProperties,
  macro_declaration() {},

  init_declaration(node, build) {
    const owner = build.container;
    const draft = owner.add(declareAt(node.field("name"), CONSTRUCTOR, "function", build));
    readSignatureAndBody(node, draft, build, receivers(build)[0]);
    for (const { name } of draft.signatures[0]?.labels ?? [])
      if (name) acceptArgument(owner, name, undefined, build);
  },
  deinit_declaration: (node, build) =>
    readSignatureAndBody(node, declareAt(node.child("deinit"), "", "function", build), build),
  subscript_declaration(node, build) {
    const draft = readSignatureAndBody(
      node,
      declareAt(node.child("subscript"), "", "function", build),
      build,
    );
    build.container.add(build.declare(PROTOCOL.item, "variable", draft.signatures[0]?.returns));
  },

  computed_property: readAccessors,
  willset_didset_block: readAccessors,
};

function readNamedFunction(node: SyntaxNode, build: FactsBuilder): void {
  const name = node.field("name");
  const draft = introduce(declareAt(name, methodKey(name?.text ?? ""), "function", build), node, build);
  readSignatureAndBody(node, draft, build);
  if (name?.text === "callAsFunction") makeCallable(build.container, draft, build);
}

function readSignatureAndBody(node: SyntaxNode, draft: Draft, build: FactsBuilder, result?: Term): Draft {
  const readHead = () => {
    const typeParameters = readTypeParameters(node, build);
    build.read(node.child("modifiers"));
    const parameters = childrenOf(node, "parameter").map((each) => readParameter(each, build));
    return { typeParameters, parameters, returns: result ?? build.read(node.children.find(isType)) };
  };
  return readLabelledFunction(draft, build, readHead, (expected) => {
    build.read(node.field("body")?.child("statements") ?? node.child("computed_property"), expected);
  });
}

function readParameter(node: SyntaxNode, build: FactsBuilder): LabelledParameter {
  const names = childrenOf(node, "simple_identifier");
  for (const name of names) build.local(name);
  const written = typeIn(node);
  const type = build.read(written);
  const fallback = node.next?.type === "=" ? node.next.next : undefined;
  build.read(fallback, type);

  const outer = names[0]?.text.replaceAll("`", "");
  const isRest = node.has("...") || undefined;
  // An alias of a function type usually says so in its name.
  const isClosure = /->|(Block|Handler|Callback|Closure|Completion|Action)\w*\??$/.test(written?.text ?? "");
  return {
    name: names.at(-1)?.text,
    type,
    rest: isRest && builtinOf("Array", type),
    label: {
      ...(outer === "_" ? { isPositional: true } : { name: outer }),
      isOptional: fallback && true,
      isClosure: isClosure || node.text.includes("@escaping") || undefined,
      isRest,
    },
  };
}

/** One declaration can hold several names, each followed by its own type, value and accessors. */
function readProperties(node: SyntaxNode, build: FactsBuilder): void {
  const { children } = node;
  for (const [at, pattern] of children.entries()) {
    if (pattern.type !== "pattern") continue;
    const end = children.findIndex(({ type }, later) => later > at && type === "pattern");
    const parts = children.slice(at + 1, end < 0 ? undefined : end);
    const name = pattern.field("bound_identifier");
    const draft = name && declareAt(name, name.text, "variable", build);
    const read = () => readProperty(parts, node.child("modifiers"), build);

    if (!draft) readPattern([pattern], read(), true, build);
    else if (!draft.symbol && node.parent?.type === "statements") build.scope.bind(draft.name, read());
    else introduce(draft, node, build).values.push(build.within(draft, read));
  }
}

function readProperty(
  parts: readonly SyntaxNode[],
  modifiers: SyntaxNode | undefined,
  build: FactsBuilder,
): Term {
  const wrapped = first(...childrenOf(modifiers, "attribute").map((each) => readWrapper(each, build)));
  const written = build.read(parts.find(({ type }) => type === "type_annotation"));
  const value = parts.find(({ role }) => role === "value");
  const type = writtenOr(written, value ? valueOf(build.read(value, written)) : wrapped);
  for (const part of parts)
    if (/^(computed_property|willset_didset_block)$/.test(part.type)) build.read(part, type);
  return type;
}

/** `@Environment(Theme.self)` gives a property the type that it names. */
function readWrapper(attribute: SyntaxNode, build: FactsBuilder): Term {
  const values = build.readAll(attribute.children.filter(({ next }) => next?.type !== ":"));
  return /^@\w+\([\w.]+\.self\)$/.test(attribute.text) ? instance(values[1] ?? UNKNOWN) : UNKNOWN;
}

function readAccessors(node: SyntaxNode, build: FactsBuilder, type: Term): void {
  for (const accessor of node.children) {
    const own = accessor.type === "statements" ? undefined : accessor.child("simple_identifier");
    build.local(own);
    const parameters = [own?.text ?? "newValue", "oldValue"].map((name) => ({ name, type }));
    const body = accessor.type === "statements" ? accessor : accessor.child("statements");
    readFunction(
      build.declare("", "function"),
      build,
      () => ({ parameters, returns: type }),
      () => build.read(body, type),
    );
  }
}
