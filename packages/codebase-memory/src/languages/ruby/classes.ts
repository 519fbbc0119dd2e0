import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { UNKNOWN, instance, member, shared, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { withOwnVariables } from "../dynamic/variables.js";
import { constantPath, definedName, ownerOf, qualifierOf, readConstant } from "./constants.js";
import {
  classItself,
  contextOf,
  gather,
  insideClass,
  instancesOf,
  withContext,
  type Side,
} from "./context.js";
import { documentationOf } from "./documentation.js";
import { isAutoloadPathOf, shortName } from "./keys.js";
import { defineStruct } from "./structs.js";

/** This member holds the class methods that a module adds to each class that includes it. */
const CLASS_METHODS = "_classmethods_";

const CLASS_MAKERS = new Map<string, SymbolKind>([
  ["Class.new", "class"],
  ["Data.define", "struct"],
  ["Module.new", "namespace"],
  ["Struct.new", "struct"],
]);

const opening: Reader = (node, build) => {
  const [nameNode, body, superclass] = [node.field("name"), node.field("body"), node.field("superclass")];
  const type = definedName(constantPath(nameNode) ?? nameNode?.field("name")?.text ?? "", build);
  const headerEnd = (superclass ?? nameNode ?? node).end;

  // Most files open a module only to put a class in it. Such a file is not treated as the module's definition.
  const onlyWraps = !superclass && body?.children.every((each) => ["class", "module"].includes(each.type));
  const draft = declareClass(type, !onlyWraps || isAutoloadPathOf(type, build.path), build);
  publishConstant(draft, node.type === "class" ? "class" : "namespace", { node, nameNode, headerEnd }, build);

  build.within(draft, () => {
    if (superclass?.first) inherit(type, superclass.first, build);
    const nesting = [type, ...contextOf(build).nesting];
    withContext(build, { ...insideClass(type), nesting }, () =>
      withOwnVariables(build, () => build.read(body)),
    );
  });
};

export const classReaders: Readers = {
  class: opening,
  module: opening,

  singleton_class(node, build) {
    const side = singletonOf(node.field("value"), build);
    const changes = {
      methods: side,
      classMethods: undefined,
      section: { modifier: "public" },
      method: undefined,
    };
    withContext(build, changes, () => withOwnVariables(build, () => build.read(node.field("body"))));
  },
};

/** The side that `def object.name` and `class << object` add to, if the object is a class. */
export function singletonOf(object: SyntaxNode | undefined, build: FactsBuilder): Side | undefined {
  const { classMethods, nesting, receiver } = contextOf(build);
  if (object?.type === "self") return receiver?.isStatic ? classMethods : undefined;
  const path = constantPath(object);
  return path === undefined ? undefined : classItself(reopenedName(path, nesting));
}

/** The full name of a class that code extends from outside the class's body. */
export function reopenedName(path: string, nesting: readonly string[]): string {
  return nesting.find((type) => `::${type}`.endsWith(`::${path}`)) ?? path.replace(/^::/, "");
}

/** Reads `NAME = value`, where the value may be a new class. */
export function defineConstant(path: string, node: SyntaxNode, build: FactsBuilder): Term {
  const [nameNode, value] = [node.field("left"), node.field("right")];
  const name = definedName(path, build);
  const maker =
    value?.type === "call" ? `${constantPath(value.field("receiver"))}.${value.field("method")?.text}` : "";
  const kind = CLASS_MAKERS.get(maker.replace(/^::/, ""));

  const draft = kind ? declareClass(name, true, build) : build.share(build.declare(name, "variable"));
  const headerEnd = (kind ? value?.field("block")?.start : value?.start) ?? node.end;
  publishConstant(draft, kind ?? "constant", { node, nameNode, headerEnd }, build);
  build.within(draft, () =>
    kind && value ? readMadeClass(name, kind, value, build) : draft.assign(build.read(value)),
  );
  return draft;
}

function readMadeClass(type: string, kind: SymbolKind, call: SyntaxNode, build: FactsBuilder): void {
  const args = call.field("arguments")?.children ?? [];
  if (kind === "class" && args[0]) inherit(type, args[0], build);
  withContext(build, insideClass(type), () => {
    if (kind === "struct") defineStruct(type, args, build);
    build.inScope("block", () => build.read(call.field("block")?.field("body")));
  });
}

function declareClass(type: string, isShared: boolean, build: FactsBuilder): Draft {
  const { gathered } = contextOf(build);
  const draft = build.declare(type, "class");
  if (isShared && !gathered.has(type)) gathered.set(type, build.share(draft));
  return draft;
}

export function publishConstant(
  draft: Draft,
  kind: SymbolKind,
  { node, nameNode, headerEnd }: { node: SyntaxNode; nameNode?: SyntaxNode; headerEnd: number },
  build: FactsBuilder,
): void {
  const options = { node, nameNode, qualifier: qualifierOf(ownerOf(draft.name)), isExported: true };
  const symbol = build.publish(draft, kind, options, shortName(draft.name));
  symbol.header.end = headerEnd;
  symbol.documentation = documentationOf(node);
}

function inherit(type: string, node: SyntaxNode, build: FactsBuilder): void {
  // A superclass can have an index, as in `Migration[7.1]`.
  const named = node.type === "element_reference" ? (node.field("object") ?? node) : node;
  const parent = constantPath(named)
    ? build.use("supertype", readConstant(named, build, type), node)
    : UNKNOWN;
  if (parent === UNKNOWN) build.read(node);
  gather(instancesOf(type), PROTOCOL.superclass, "object", build).bases.push(instance(parent));
  gather(classItself(type), PROTOCOL.superclass, "object", build).bases.push(parent);
  // A mailer's actions are called on its class.
  if (/Mailer(::Base)?$/.test(named.text))
    gather(classItself(type), PROTOCOL.included, "object", build).bases.push(instance(shared([type])));
}

/**
 * Adds modules to one side of a class. `extend` is an `include` on the class itself. The last module is searched first.
 */
export function mixIn(
  side: Side,
  how: "include" | "prepend",
  nodes: readonly SyntaxNode[],
  build: FactsBuilder,
): void {
  const modules = readModules(side.type, nodes, build);
  const place = how === "prepend" ? PROTOCOL.prepended : PROTOCOL.included;
  gather(side, place, "object", build).bases.unshift(...modules.map((each) => instance(each)));

  const own = classItself(side.type);
  if (!side.isStatic) {
    const inherited = modules.map((each) => member(each, CLASS_METHODS));
    gather(own, PROTOCOL.included, "object", build).bases.unshift(...inherited);
    gather(own, CLASS_METHODS, "object", build).bases.push(...inherited);
  } else if (nodes.some(({ text }) => /\bConcern$/.test(text)))
    gather(own, CLASS_METHODS, "object", build).bases.unshift(
      instance(shared([`${side.type}::ClassMethods`])),
    );
}

/** Reads `base.extend(ClassMethods)` in a module's `included` hook. */
export function addClassMethods(type: string, nodes: readonly SyntaxNode[], build: FactsBuilder): void {
  const modules = readModules(type, nodes, build).map((each) => instance(each));
  gather(classItself(type), CLASS_METHODS, "object", build).bases.unshift(...modules);
}

/** Opens a concern's `ClassMethods`, which Rails makes if the module does not. */
export function classMethodsOf(type: string, build: FactsBuilder): Side {
  const name = `${type}::ClassMethods`;
  declareClass(name, true, build);
  return instancesOf(name);
}

function readModules(subtype: string, nodes: readonly SyntaxNode[], build: FactsBuilder): Term[] {
  return nodes.map((node) => {
    if (node.type === "self") return shared([subtype]);
    return constantPath(node)
      ? build.use("supertype", readConstant(node, build, subtype), node)
      : build.read(node);
  });
}
