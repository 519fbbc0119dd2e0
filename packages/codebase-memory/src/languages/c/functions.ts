import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { definitionName } from "../../facts/model.js";
import {
  UNKNOWN,
  classOf,
  first,
  free,
  member,
  union,
  valueOf,
  type Draft,
  type SymbolDraft,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { declaratorOf, hasSpecifier, isVisible, publish, type Declarator } from "./declarators.js";
import {
  declareMacroFunction,
  functionsOfMacro,
  isDeclaredPlainly,
  namesByArgument,
} from "./macro-functions.js";
import {
  inPlace,
  introduce,
  named,
  ownerOf,
  placeOf,
  segmentsOf,
  useQualifiers,
  qualifiedNamesOf,
  type Segment,
} from "./names.js";
import { readType, typeOf } from "./types.js";

export const functionReaders: Readers = {
  function_definition(node, build) {
    const declarator = declaratorOf(node.field("declarator"));
    const isDeleted = node.has("delete_method_clause");
    if (declarator.signature && !isDeleted) readFunction(node, declarator, build);
    else if (isDeleted) build.inScope("block", () => build.read(declarator.signature?.field("parameters")));
    else if (!readNamedBlock(node, node.field("type"), node.field("declarator"), build))
      build.read(node.field("body"));
  },

  lambda_expression: (node, build) => readLambda(node, build.declare("", "function"), build),

  return_statement(node, build) {
    // There is no function around a body that a macro declares, but its value is still read.
    const value = build.read(node.first, build.body?.expectedReturn);
    build.body?.returns.push(value);
  },
};

export function bindLocal(name: SyntaxNode, value: Term, build: FactsBuilder): void {
  build.local(name);
  bindName(name, valueOf(value), build);
}

function bindName(name: SyntaxNode, term: Term, build: FactsBuilder): void {
  const meaning = { term, from: name.start, certainUntil: Infinity, isStrictlyOrdered: true };
  build.scope.binding(name.text).meanings.push({ ...meaning, space: "both" });
}

/** Makes a symbol of the lambda in `auto name = […](…) { … }`. No other function can be assigned to such a variable. */
export function readNamedLambda(
  node: SyntaxNode,
  nameNode: SyntaxNode,
  lambda: SyntaxNode,
  build: FactsBuilder,
): void {
  const draft = build.declare(nameNode.text, "function");
  build.publishClosure(draft, { node, nameNode, body: lambda.field("body") });
  build.within(draft, () => readLambda(lambda, draft, build));
  bindName(nameNode, draft, build);
}

function readLambda(node: SyntaxNode, draft: Draft, build: FactsBuilder): Draft {
  build.inScope("block", () => {
    for (const capture of node.field("captures")?.children ?? []) {
      const value = build.read(capture.field("right") ?? capture);
      const name = capture.field("left");
      if (name) bindLocal(name, value, build);
    }
    readSignatureAndBody(node, node.field("declarator"), draft, build);
  });
  return draft;
}

/** Reads a definition or a prototype. */
export function readFunction(node: SyntaxNode, { name, signature }: Declarator, build: FactsBuilder): void {
  const segments = segmentsOf(name, build).filter((segment) => segment.name !== "");
  const last = segments.at(-1);
  if (!last || !signature) return;

  const { path, receivers, templateParameters } = placeOf(build);
  const names = segments.map((segment) => segment.name);
  const isInClass = build.container.role === "class";
  const isConstructor = last.name === (names.at(-2) ?? (isInClass ? path.at(-1) : undefined));
  const isMacroCall =
    !node.field("type") && !isConstructor && names.length === 1 && /^(?!operator)\w/.test(last.name);
  if (isMacroCall) return readMacroBlock(node, last, signature, build);

  // A constructor is found through its class, and a method that is defined outside its class is found through its
  // prototype.
  const declare = (key: string) => build.declare(key, "function");
  const draft = isConstructor || names.length > 1 ? declare(last.name) : introduce(names, build, declare);
  const body = node.child("field_initializer_list") ?? node.field("body") ?? node.child("try_statement");
  const isExported = isVisible(node, build);
  const kind = isInClass || names.length > 1 ? "method" : "function";
  publish(draft, kind, names, build, { node, nameNode: last.node, body, isExported });

  const wholeName = [...path, ...names].join("::");
  draft.linkage = `${wholeName}(${parameterTypes(signature)}`;
  draft.isPrototype = node.type !== "function_definition";
  if (!draft.isPrototype && !isInClass && !isConstructor) {
    const definition = build.declare(definitionName(wholeName), "alias", draft);
    const isExternal = names.length > 1 || (isExported && !hasSpecifier(node, "static"));
    if (isExternal) build.share(definition);
    else build.module.add(definition);
  }
  if (wholeName === "main" && body) build.isEntryPoint = true;

  const owners = segments
    .slice(1)
    .map((_, depth) => ownerOf(segments.slice(0, segments.length - depth), build));
  const inside = {
    path: [...path, ...names.slice(0, -1)],
    receivers: [...owners, ...receivers],
    templateParameters,
  };
  build.within(draft, () => {
    useQualifiers(segments, build);
    inPlace(build, inside, () =>
      build.inScope("block", () => readSignatureAndBody(node, signature, draft, build)),
    );
  });
}

/** Reads `HANDLER(read_clock) { … }` as the function that it defines. Returns that, if it is such a block. */
function readNamedBlock(
  node: SyntaxNode,
  macro: SyntaxNode | undefined,
  list: SyntaxNode | undefined,
  build: FactsBuilder,
): SymbolDraft | undefined {
  const body = node.field("body");
  if (!macro || !body || build.body || !list?.text.startsWith("(")) return undefined;
  const args = list.text
    .slice(1, -1)
    .split(",")
    .map((each) => each.trim());
  const defined = functionsOfMacro(macro.text, args, build)?.find(({ isWhole }) => !isWhole);
  const name = defined?.name ?? (namesByArgument(macro.text, args) ? args[0] : undefined);
  if (name === undefined) return undefined;

  // Another file's macro may add to the name, so a call of the bare name is only a possible one.
  const isStatic = !defined || defined.isStatic || hasSpecifier(node, "static");
  const draft = defined
    ? declareMacroFunction({ ...defined, isStatic }, build)
    : build.declare(name, "function");
  const nameNode = list.children.find(({ text }) => name.includes(text));
  // `TEST(parse)` beside `parse` itself must not take its name, which questions and anchors mean.
  const names = !defined && isDeclaredPlainly(name, node.tree.source) ? [macro.text, name] : [name];
  const symbol = publish(draft, "function", names, build, { node, nameNode, body, isExported: !isStatic });
  build.within(draft, () => {
    build.use("call", named(segmentsOf(macro, build), build), macro);
    build.inBody(UNKNOWN, () => build.read(body));
  });
  return symbol;
}

/** `TEST(Suite, Name) { … }` defines a function, and the macro's arguments give its name. */
function readMacroBlock(node: SyntaxNode, macro: Segment, signature: SyntaxNode, build: FactsBuilder): void {
  const body = node.field("body");
  const written = signature.field("parameters")?.children ?? [];
  if (!body || build.body) return void build.read(body);

  const isTest = macro.name.includes("TEST") && written.length > 0;
  const symbol = isTest ? undefined : readNamedBlock(node, macro.node, signature.field("parameters"), build);
  if (symbol) {
    const qualifiedName = [...placeOf(build).path, macro.name].join(".");
    symbol.formerly = { name: macro.name, qualifiedName, nameNodes: [macro.node] };
    return;
  }
  const names = isTest ? written.map(({ text }) => text) : [macro.name];
  const draft = build.declare(names.join("."), "function");
  publish(draft, "function", names, build, { node, nameNode: macro.node, body, isExported: false });

  // The body of a test with a fixture is a method of a class derived from it.
  const [fixture] = isTest ? segmentsOf(written[0], build) : [];
  const receivers = fixture ? [ownerOf([fixture, macro], build)] : [];
  build.within(draft, () =>
    inPlace(build, { receivers }, () => build.inBody(UNKNOWN, () => build.read(body))),
  );
}

function readSignatureAndBody(
  node: SyntaxNode,
  signature: SyntaxNode | undefined,
  draft: Draft,
  build: FactsBuilder,
): void {
  const typeParameters = placeOf(build).templateParameters ?? [];
  const result = build.read(signature?.child("trailing_return_type")?.first);
  const written = result === UNKNOWN ? readType(node.field("type"), build) : result;

  const list = signature?.field("parameters");
  const nodes = list?.children.filter(({ text }) => text !== "void") ?? [];
  const parameters = nodes.map((parameter) => readParameter(parameter, build));
  const endsInDots = list?.has("...") ?? false;

  const { returns } = build.inBody(written, () => {
    for (const part of node.children) {
      // An old-style definition declares the types of its parameters before the body.
      if (part.role === "body" || /^(declaration|try_statement)$/.test(part.type)) build.read(part);
      else if (part.type === "field_initializer_list")
        for (const each of part.children) readMemberInitializer(each, build);
    }
  });
  const isDeduced =
    node.type === "lambda_expression" || node.field("type")?.type === "placeholder_type_specifier";
  draft.signatures.push({
    typeParameters,
    parameters: endsInDots ? [...parameters, UNKNOWN] : parameters,
    returns: isDeduced ? first(written, union(returns.slice(0, 2))) : written,
    isGeneric: typeParameters.length > 0,
    optional: nodes.filter(({ type }) => type.startsWith("optional_")).length,
    takesRest: endsInDots || nodes.at(-1)?.type.startsWith("variadic_"),
  });
}

export function readParameter(parameter: SyntaxNode, build: FactsBuilder): Term {
  const declarator = declaratorOf(
    parameter.type === "identifier" ? parameter : parameter.field("declarator"),
  );
  const type = typeOf(parameter, declarator, build);
  build.read(parameter.field("default_value"));
  if (declarator.name) bindLocal(declarator.name, type, build);
  return type;
}

/** Reads one part of `: Base(a), field(b)`. */
function readMemberInitializer(node: SyntaxNode, build: FactsBuilder): void {
  const segments = segmentsOf(node.first, build);
  const last = segments.at(-1);
  const isParameter = segments.length === 1 && build.scope.find(last?.name ?? "");
  // This records a call only if the name is a class. For a field, it leads to nothing.
  if (last && !isParameter) build.use("call", classOf(ownerOf([...segments, last], build)), last.node);
  // The name is never a parameter's, though `size(size)` has a parameter of the same name.
  const field =
    last && segments.length === 1 ? member(placeOf(build).receivers[0] ?? UNKNOWN, last.name) : UNKNOWN;
  if (last && field !== UNKNOWN)
    build.use("write", first(field, ...qualifiedNamesOf(segments, build).map(free)), last.node);
  build.read(node.children.at(-1), field);
}

/** The parameters' types, spelt so that a prototype and its definition are likely to agree. */
function parameterTypes(signature: SyntaxNode): string {
  const types = (signature.field("parameters")?.children ?? [])
    .filter(({ text }) => text !== "void")
    .map((parameter) => {
      const type =
        parameter
          .field("type")
          ?.text.replace(/\w*::|\bstruct\b|\s/g, "")
          .replaceAll(",", ";") ?? "";
      return type + (parameter.field("declarator")?.text.replace(/[^*&]/g, "") ?? "");
    });
  return `${types.join()})${signature.has("type_qualifier") ? " const" : ""}`;
}
