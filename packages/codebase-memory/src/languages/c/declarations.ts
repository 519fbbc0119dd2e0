import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { definitionName } from "../../facts/model.js";
import { UNKNOWN, classOf, elementOf, first, item, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { declaratorOf, hasSpecifier, isVisible, publish, type Declarator } from "./declarators.js";
import { publishField } from "./fields.js";
import { bindLocal, readFunction, readNamedLambda, readParameter } from "./functions.js";
import { readInitializer } from "./initializers.js";
import { readDefiningMacros } from "./macro-functions.js";
import {
  inPlace,
  introduce,
  isC,
  meaningsOf,
  named,
  placeOf,
  segmentsOf,
  qualifiedNamesOf,
} from "./names.js";
import { readType, declaredType } from "./types.js";

/** Each `using namespace` adds one more lookup for every name, so their number is limited. */
const MAX_USINGS = 24;

const block: Reader = (node, build) => build.inScope("block", () => build.readInside(node));

export const declarationReaders: Readers = {
  translation_unit(node, build) {
    build.readInside(node);
    readDefiningMacros(node, build);
    mergeForwardDeclarations(build);
  },

  declaration: readDeclaration,
  field_declaration: readDeclaration,
  parameter_declaration: readParameter,
  compound_statement: block,
  if_statement: block,
  for_statement: block,
  while_statement: block,
  switch_statement: block,
  catch_clause: block,
  statement_identifier: (node, build) => build.local(node),
  attribute_specifier: () => {},
  attribute_declaration: () => {},
  template_instantiation: () => {},
  friend_declaration: (node, build) => build.read(node.child("function_definition")),

  for_range_loop(node, build) {
    const range = build.read(node.field("right"));
    build.inScope("block", () => {
      const type = readType(node.field("type"), build);
      bindVariable(
        declaratorOf(node.field("declarator")).name,
        first(type, elementOf(range), isAuto(node) ? range : UNKNOWN),
        build,
      );
      build.read(node.field("body"));
    });
  },

  namespace_definition(node, build) {
    const nameNode = node.field("name");
    const body = node.field("body");
    const { path, isInternal, usings } = placeOf(build);
    // The members of an inline namespace are used without its name.
    const names = node.has("inline") ? [] : segmentsOf(nameNode, build).map(({ name }) => name);
    const draft = build.declare("", "object");
    if (names.length > 0)
      publish(draft, "namespace", names, build, { node, nameNode, body, isExported: !isInternal });

    const inside = { path: [...path, ...names], isInternal: isInternal || !nameNode, usings };
    inPlace(build, inside, () => build.readInside(body));
  },

  namespace_alias_definition: (node, build) =>
    useNamespace(node.children.at(-1), build, node.field("name")?.text),

  using_declaration(node, build) {
    if (node.has("namespace")) return useNamespace(node.first, build);
    // In a class, `using` names a member of a base class, which is inherited in any case.
    const segments = build.container.role === "class" ? [] : segmentsOf(node.first, build);
    const name = segments.at(-1)?.name;
    if (name === undefined) return;
    // The alias is bound only in this file. If a header exported it, it would hide the declaration that it names.
    build.scope.bind(name, build.declare(name, "alias", first(...meaningsOf(segments, build))), "both");
  },
};

/** If a file defines a function or a variable, its prototype in that file becomes the same symbol. */
function mergeForwardDeclarations(build: FactsBuilder): void {
  const linked = build.module.members.filter(({ linkage }) => linkage !== undefined);
  const defined = new Map(
    linked.filter((each) => !each.isPrototype).map((each) => [each.linkage, each.symbol]),
  );
  const slots = new Map<number, number>();

  for (const draft of linked) {
    const symbol = defined.get(draft.linkage);
    if (!draft.isPrototype || !draft.symbol || !symbol) continue;
    slots.set(draft.symbol.slot, symbol.slot);
    build.symbols.splice(build.symbols.indexOf(draft.symbol), 1);
    symbol.isExported &&= draft.symbol.isExported;
    draft.symbol = symbol;
    draft.isPrototype = false;
  }
  for (const site of build.sites) site.enclosing = slots.get(site.enclosing) ?? site.enclosing;
}

function useNamespace(name: SyntaxNode | undefined, build: FactsBuilder, alias?: string): void {
  const { usings } = placeOf(build);
  const segments = segmentsOf(name, build);
  if (segments[0]?.name === "std") return;
  for (const namespace of inPlace(build, { usings: [] }, () => qualifiedNamesOf(segments, build))) {
    const isKnown = usings.some((each) => each.namespace === namespace && each.alias === alias);
    if (!isKnown && usings.length < MAX_USINGS) usings.push({ namespace, alias });
  }
}

function isAuto(declaration: SyntaxNode): boolean {
  return declaration.field("type")?.type === "placeholder_type_specifier";
}

function readDeclaration(node: SyntaxNode, build: FactsBuilder): void {
  const isLocal = build.body !== undefined && build.container.role !== "class";
  const declarators = node.fields("declarator");
  let type: Term | undefined;
  const typeOnce = () => (type ??= readType(node.field("type"), build));

  for (const each of declarators) {
    const declarator = declaratorOf(each);
    const value = each.field("value") ?? node.field("value") ?? node.field("default_value");
    if (!isLocal && isMisread(node, declarator)) build.read(value);
    else if (isLocal) readLocal(node, declarator, value, typeOnce(), build);
    else if (declarator.isFunction) readFunction(node, declarator, build);
    else readVariable(node, declarator, value, typeOnce, build);
  }
  // The members of an anonymous union or struct belong to the type around it.
  const isAnonymous = node.type === "field_declaration" && !node.field("type")?.field("name");
  if (declarators.length === 0 && isAnonymous) build.container.bases.push(typeOnce());
  else if (declarators.length === 0) typeOnce();
}

/** Whether the parser made up this declaration while it recovered from a macro that it could not read. */
function isMisread(node: SyntaxNode, { name, isFunction, signature }: Declarator): boolean {
  if (!isFunction) return node.has("ERROR") || node.parent?.type === "ERROR" || /\s/.test(name?.text ?? "");
  // No function returns an array or a function, so in `int NAME(x)[]` a macro makes the name.
  const isImpossible = /^(array|function)_declarator$/.test(signature?.parent?.type ?? "");
  return (
    (node.has("ERROR") || node.has("init_declarator") || isImpossible) && /^[A-Z\d_]+$/.test(name?.text ?? "")
  );
}

function readLocal(
  node: SyntaxNode,
  declarator: Declarator,
  value: SyntaxNode | undefined,
  type: Term,
  build: FactsBuilder,
): void {
  const { name, signature, isFunction, isIndirect } = declarator;
  if (isFunction && (isC(build) || hasSpecifier(node, "extern"))) return;

  // The grammar takes `Lock lock(mutex)` for a function's prototype.
  const isConstructed = isFunction || value?.type === "argument_list" || value?.type === "initializer_list";
  if (isConstructed && !isIndirect && !isC(build)) build.use("call", classOf(type), name ?? node);
  if (isFunction) readMisparsedArguments(signature, build);

  if (name?.type === "identifier" && value?.type === "lambda_expression" && isAuto(node))
    return readNamedLambda(node, name, value, build);
  const held = readInitializer(value, type, declarator.sizes.length, build);
  bindVariable(name, isAuto(node) ? held : isFunction ? type : declaredType(type, declarator, build), build);
}

/** In `Foo foo(bar())`, the grammar parses the argument as a function type, so it is read again as an expression. */
function readMisparsedArguments(signature: SyntaxNode | undefined, build: FactsBuilder): void {
  for (const argument of signature?.field("parameters")?.children ?? []) {
    const inner = argument.field("declarator");
    const segments = segmentsOf(argument.field("type"), build);
    const last = segments.at(-1);
    if (last) build.use(inner?.text.startsWith("(") ? "call" : "read", named(segments, build), last.node);
    readMisparsedArguments(inner, build);
  }
}

function bindVariable(name: SyntaxNode | undefined, value: Term, build: FactsBuilder): void {
  if (name?.type !== "structured_binding_declarator") return name && bindLocal(name, value, build);
  for (const [position, part] of name.children.entries())
    bindLocal(part, first(member(value, ["first", "second"][position] ?? ""), item(value, position)), build);
}

function readVariable(
  node: SyntaxNode,
  declarator: Declarator,
  value: SyntaxNode | undefined,
  readOwnType: () => Term,
  build: FactsBuilder,
): void {
  // A struct that is defined here is read first, so that it is not nested in the variable.
  if (node.field("type")?.field("body")) readOwnType();
  const segments = segmentsOf(declarator.name, build);
  const names = segments.map(({ name }) => name);
  if (names.length === 0) return;

  const declare = (key: string) => build.declare(key, "variable");
  const draft = names.length > 1 ? declare(names.join("::")) : introduce(names, build, declare);
  const isInClass = build.container.role === "class";
  if (!isInClass || hasSpecifier(node, "static")) {
    const isConstant = node.children.some(
      ({ type, text }) => type === "type_qualifier" && text.startsWith("const"),
    );
    const options = {
      node,
      nameNode: segments.at(-1)?.node,
      body: value,
      isExported: isVisible(node, build),
    };
    publish(draft, isConstant ? "constant" : "variable", names, build, options);

    draft.linkage = [...placeOf(build).path, ...names].join("::");
    draft.isPrototype = !value && (isInClass || hasSpecifier(node, "extern"));
    const isDefinedForAll = !draft.isPrototype && !isInClass && !hasSpecifier(node, "static");
    if (isDefinedForAll) build.share(build.declare(definitionName(draft.linkage), "alias", draft));
  } else if (declarator.name) publishField(draft, node, declarator.name, value, build);
  build.within(draft, () => {
    const type = declaredType(readOwnType(), declarator, build);
    build.read(node.child("bitfield_clause"));
    const held = readInitializer(value, type, declarator.sizes.length, build);
    draft.values.push(isAuto(node) ? held : type);
  });
}
