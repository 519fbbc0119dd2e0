import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import {
  UNKNOWN,
  classOf,
  instance,
  member,
  superOf,
  valueOf,
  type Draft,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { CONSTRUCTOR, ownInstance, readLabelledFunction, writtenOr } from "../labelled/functions.js";
import { declareAt, place } from "../labelled/symbols.js";
import { acceptArgument } from "../named-arguments.js";
import { namesake } from "../nominal/calls.js";
import { makeCallable } from "../nominal/declarations.js";
import { thisOf } from "../nominal/names.js";
import { childrenOf } from "../outline/select.js";
import { construction, readInvocation } from "./calls.js";
import { operandsIn, valueAfter } from "./operands.js";
import { bodyOf, headOf, looseParts } from "./outline.js";
import { readParameters, type DartParameter } from "./parameters.js";
import { isType, readTypeName, readTypeParameters, typeIn } from "./types.js";

const VARIABLES = /^(static_final_declaration|initialized_identifier)_list$/;

export const memberReaders: Readers = {
  // The type of a variable is read with the variable, and a function's body with its signature.
  program: (node, build) => void build.readAll(node.children.filter((each) => !isType(each))),
  declaration: (node, build) =>
    build.read(node.children.find(({ type }) => type.endsWith("_signature") || VARIABLES.test(type))),
  method_signature: (node, build) =>
    build.read(node.children.find(({ type }) => type.endsWith("_signature"))),
  function_body() {},

  static_final_declaration_list: readVariables,
  initialized_identifier_list: readVariables,
  function_signature: readNamedFunction,
  operator_signature: readNamedFunction,
  getter_signature: readAccessor,
  setter_signature: readAccessor,
  constructor_signature: readConstructor,
  constant_constructor_signature: readConstructor,
  factory_constructor_signature: readConstructor,
  redirecting_factory_constructor_signature: readConstructor,
};

function readVariables(list: SyntaxNode, build: FactsBuilder): void {
  const written = list.parent?.index === 0 ? looseParts(list).find(isType) : typeIn(list.parent);
  let type: Term | undefined;
  for (const each of list.children) {
    const draft = build.container.add(declareAt(each.first, each.first?.text ?? "", "variable", build));
    draft.isStatic = list.parent?.has("static") ?? false;
    build.within(draft, () => {
      type ??= build.read(written);
      draft.values.push(writtenOr(type, valueOf(build.read(valueAfter(each, "="), type))));
    });
  }
}

/** Reads a block, or the expression after `=>`, whose value it returns. */
export function readBody(body: SyntaxNode | undefined, expected: Term, build: FactsBuilder): Term {
  return build.read(operandsIn(body).at(-1), expected);
}

function readNamedFunction(node: SyntaxNode, build: FactsBuilder): void {
  const name = node.child("operator")?.next ?? childrenOf(node, "identifier").at(-1);
  const isLocal = node.parent?.type === "lambda_expression";
  const draft = place(declareAt(name, name?.text ?? "", "function", build), !isLocal, build);
  draft.isStatic = headOf(node).has("static");
  if (draft.name === "main" && node.parent?.index === 0) build.isEntryPoint = true;

  const readHead = () => ({
    typeParameters: readTypeParameters(node, build),
    returns: build.read(typeIn(node)),
    parameters: readParameters(node, build),
  });
  readLabelledFunction(draft, build, readHead, (expected) => readBody(bodyOf(node), expected, build));
  if (isLocal || build.container === build.module) return;
  if (draft.name === "call") makeCallable(build.container, draft, build);
  if (draft.name === "[]")
    build.container.add(build.declare(PROTOCOL.item, "variable", draft.signatures[0]?.returns));
}

function readAccessor(node: SyntaxNode, build: FactsBuilder): void {
  const name = childrenOf(node, "identifier").at(-1);
  const draft = build.container.add(declareAt(name, name?.text ?? "", "variable", build));
  draft.isStatic = headOf(node).has("static");
  const run = build.within(draft, () =>
    readLabelledFunction(
      build.declare("", "function"),
      build,
      () => ({ parameters: readParameters(node, build), returns: typeIn(node) && build.read(typeIn(node)) }),
      (expected) => readBody(bodyOf(node), expected, build),
    ),
  );
  if (node.type === "getter_signature") draft.values.push(run.signatures[0]?.returns ?? UNKNOWN);
}

function readConstructor(node: SyntaxNode, build: FactsBuilder): void {
  const owner = build.container;
  const end = node.child("=")?.start ?? Infinity;
  const names = childrenOf(node, "identifier").filter(({ start }) => start < end);
  const draft = owner.add(declareAt(names.at(-1), names[1]?.text ?? CONSTRUCTOR, "function", build));
  draft.isStatic = true;
  // The class's own name in the signature is no use of it.
  if (names[1]) build.local(names[0]);

  let parameters: DartParameter[] = [];
  const readHead = () => ({
    parameters: (parameters = readParameters(node, build)),
    returns: ownInstance(owner),
    isGeneric: true,
  });
  readLabelledFunction(draft, build, readHead, (expected) => {
    const head = headOf(node);
    for (const entry of [...(head.child("initializers")?.children ?? []), ...childrenOf(head, "redirection")])
      readInitializer(entry, build);
    const target = typeIn(node);
    if (target) readRedirection(target, build);
    return readBody(bodyOf(node), expected, build);
  });

  for (const { label, field } of parameters)
    if (label.name) acceptArgument(names[1] ? draft : owner, label.name, field, build);
  if (node.has("=") && owner.bases.length > 0) addGeneratedFields(owner, parameters, build);
}

/** `factory A() = B.named` calls the other constructor. */
function readRedirection(target: SyntaxNode, build: FactsBuilder): void {
  const type = readTypeName(target, build);
  const name = target.parent?.children.find(
    ({ type: kind, start }) => kind === "identifier" && start > target.start,
  );
  build.use(name ? "type" : "call", type, target);
  if (name) build.use("call", member(type, name.text), name);
}

/** Generators such as Freezed make a field of each parameter of a redirecting factory, in a file that may be absent. */
function addGeneratedFields(owner: Draft, parameters: readonly DartParameter[], build: FactsBuilder): void {
  const generated = build.declare("", "object");
  for (const { name, type } of parameters) if (name) generated.add(build.declare(name, "variable", type));
  generated.add(build.declare("copyWith", "function")).signatures.push({
    typeParameters: [],
    parameters: [],
    returns: instance(owner),
    takesRest: true,
  });
  if (!owner.bases.some((base) => base.op === "declared")) owner.bases.push(generated);
}

function readInitializer(entry: SyntaxNode, build: FactsBuilder): void {
  const self = thisOf(build, "self");
  const assignment = entry.child("field_initializer");
  const name = (assignment ?? entry).child("identifier");
  if (assignment && name) {
    build.read(valueAfter(assignment, "="), build.use("write", member(self, name.text), name));
  } else if (entry.has("arguments")) {
    // A mixin comes before the superclass among the ancestors, so the superclass is taken as it is written.
    const written = entry.has("super") ? typeIn(classAround(entry)?.child("superclass")) : undefined;
    const type = written ? readTypeName(written, build) : classOf(entry.has("super") ? superOf(self) : self);
    const callee = name
      ? { readings: [namesake(member(type, name.text))], at: name }
      : construction(type, entry.first);
    readInvocation(callee, entry, build);
  } else build.readInside(entry);
}

function classAround(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return !node || node.type === "class_definition" ? node : classAround(node.parent);
}
