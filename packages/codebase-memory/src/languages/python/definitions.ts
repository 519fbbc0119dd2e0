import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL, type Role, type Signature } from "../../facts/model.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import * as terms from "../../facts/terms.js";
import { UNKNOWN, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { genericParts, lastName, readAnnotation } from "./annotations.js";
import { publishAttributes } from "./attributes.js";
import { introduce, isPublic } from "./binding.js";
import { shareTask } from "./dotted-strings.js";
import { readCallee } from "./expressions.js";
import { docstringOf } from "./layout.js";
import { shareModel } from "./models.js";

const IMPLICIT_CLASS_METHODS = new Set(["__new__", "__init_subclass__", "__class_getitem__"]);

export const definitionReaders: Readers = {
  decorated_definition: (node, build) => build.read(node.field("definition")),
  class_definition: readClass,
  function_definition: readFunction,

  lambda(node, build, expected) {
    const draft = build.declare("", "function");
    const parameters = readParameters(node, build, (position) => terms.parameterOf(expected, position));
    inFunction(draft, parameters, build, () => {
      const { returns } = build.inBody(UNKNOWN, (body) => body.returns.push(build.read(node.field("body"))));
      draft.signatures.push({ typeParameters: [], parameters: [], returns: terms.union(returns) });
    });
    return draft;
  },

  return_statement(node, build) {
    const value = build.read(node.first, build.body?.expectedReturn);
    build.body?.returns.push(value);
  },
  yield(node, build) {
    const value = build.read(node.first);
    build.body?.yields.push(node.has("from") ? terms.elementOf(value) : value);
  },

  type_alias_statement(node, build) {
    const left = node.field("left")?.first;
    const nameNode = left?.type === "generic_type" ? left.first : left;
    const value = build.inScope("block", () => {
      declareTypeParameters(left?.child("type_parameter"), build);
      return readAnnotation(node.field("right"), build);
    });
    const draft = build.declare(nameNode?.text ?? "", "typeAlias", value);
    build.publish(draft, "type", { node, nameNode, isExported: isPublic(draft.name, build) });
    introduce(draft, node.end, build);
  },
};

function declare(node: SyntaxNode, role: Role, kind: SymbolKind, build: FactsBuilder): Draft {
  const nameNode = node.field("name");
  const draft = build.declare(nameNode?.text ?? "", role);
  const isExported = isPublic(draft.name, build);
  const symbol = build.publish(draft, kind, {
    node,
    nameNode,
    body: node.child(":"),
    extent: [decorated(node)],
    isExported,
  });
  symbol.documentation = docstringOf(node.field("body"))?.child("string_content")?.text;
  return draft;
}

function decorated(node: SyntaxNode): SyntaxNode {
  return node.parent?.type === "decorated_definition" ? node.parent : node;
}

function decoratorsOf(node: SyntaxNode): SyntaxNode[] {
  return decorated(node).children.flatMap((child) =>
    child.type === "decorator" && child.first ? [child.first] : [],
  );
}

/** A decorator is recorded as a call. It is assumed to return the decorated definition unchanged. */
function readDecorators(node: SyntaxNode, build: FactsBuilder): void {
  for (const decorator of decoratorsOf(node)) {
    shareTask(build.container, decorator, build);
    if (decorator.type === "call") build.read(decorator);
    else readCallee(decorator, build);
  }
}

function readClass(node: SyntaxNode, build: FactsBuilder): void {
  const draft = declare(node, "class", "class", build);
  introduce(draft, node.end, build);

  build.within(draft, () =>
    build.inScope("block", () => {
      readDecorators(node, build);
      draft.typeParameters.push(...declareTypeParameters(node.field("type_parameters"), build));
      for (const base of node.field("superclasses")?.children ?? []) readBase(base, draft, build);

      build.scope.bind("(self)", terms.self(draft), "both");
      build.scope.bind("__class__", draft);
      build.inScope("class", () => build.read(node.field("body")));
      publishAttributes(draft, build);
    }),
  );
  shareModel(draft, node, build);
}

function readBase(base: SyntaxNode, draft: Draft, build: FactsBuilder): void {
  if (base.type === "keyword_argument") return void build.read(base);
  const { subject, args } = base.type === "subscript" ? genericParts(base) : { subject: base, args: [] };
  const isMarker = /^(Generic|Protocol|object|ABC)$/.test(lastName(subject?.text ?? ""));

  // `Generic[T]` lists a class's type parameters. Without it, they are the names in the brackets of the bases.
  const named = args.filter((arg) => arg.type === "identifier").map((arg) => build.name(arg, "type"));
  if (isMarker && named.length > 0) draft.typeParameters.length = 0;
  draft.typeParameters.push(...named);
  if (isMarker) readAnnotation(base, build);
  if (isMarker || !subject) return;
  if (lastName(subject.text) === "TypedDict") draft.add(build.declare(PROTOCOL.keyed, "variable"));

  const type = build.use("supertype", build.read(subject), subject);
  draft.bases.push(base.type === "subscript" ? readAnnotation(base, build) : terms.instance(type));
}

function declareTypeParameters(list: SyntaxNode | undefined, build: FactsBuilder): Draft[] {
  return (list?.children ?? []).map((parameter) => {
    const [name, bound] =
      parameter.first?.type === "constrained_type" ? parameter.first.children : [parameter];
    const draft = build.declare(name?.text ?? "", "typeParameter", readAnnotation(bound, build));
    build.local(name);
    build.scope.bind(draft.name, draft, "type");
    return draft;
  });
}

function readFunction(node: SyntaxNode, build: FactsBuilder): void {
  const marks = decoratorsOf(node).map((decorator) => lastName(decorator.text));
  const marked = (pattern: RegExp) => marks.some((mark) => pattern.test(mark));
  const isMethod = build.scope.outermostBlock.kind === "class";
  const isGetter = isMethod && marked(/^\w*property$/i);
  const isAccessor = isMethod && marked(/^(setter|deleter)$/);

  const overloaded = overloadsBefore(node, build);
  const kind = isGetter || isAccessor ? "property" : isMethod ? "method" : "function";
  const draft = overloaded ?? declare(node, "function", kind, build);
  draft.isGetter = isGetter;

  const receiver = isMethod && !marked(/^staticmethod$/) ? receiverOf(draft.name, marks, build) : undefined;
  build.within(draft, () =>
    build.inScope("block", () => {
      readDecorators(node, build);
      const signature = readSignature(node, draft, receiver, build);
      if (marked(/contextmanager$/))
        signature.returns = terms.builtinOf("awaitable", terms.elementOf(signature.returns));
      // Callers see the overloads, never the implementation behind them.
      if (!overloaded || marked(/^overload$/)) draft.signatures.push(signature);
    }),
  );
  if (!overloaded && !isAccessor) introduce(draft, node.end, build);
}

/** If the definition before this one was an `@overload` of it, adds this one to that symbol. */
function overloadsBefore(node: SyntaxNode, build: FactsBuilder): Draft | undefined {
  const nameNode = node.field("name");
  const earlier = build.scope.outermostBlock.own(nameNode?.text ?? "")?.meanings.at(-1)?.term;
  const symbol = earlier?.op === "declared" ? earlier.symbol : undefined;
  if (earlier?.op !== "declared" || !symbol || !nameNode) return undefined;
  if (!decoratorsOf(symbol.header.node).some((decorator) => lastName(decorator.text) === "overload"))
    return undefined;

  symbol.extent.push(decorated(node));
  symbol.nameNodes.push(nameNode);
  symbol.header = { node, start: node.start, end: node.child(":")?.start ?? node.end };
  symbol.documentation ??= docstringOf(node.field("body"))?.child("string_content")?.text;
  return earlier;
}

function receiverOf(name: string, marks: readonly string[], build: FactsBuilder): Term {
  const instance = terms.self(build.container);
  const takesClass =
    IMPLICIT_CLASS_METHODS.has(name) || marks.some((mark) => /^class(only)?(method|property)$/.test(mark));
  return takesClass ? terms.classOf(instance) : instance;
}

function readSignature(
  node: SyntaxNode,
  draft: Draft,
  receiver: Term | undefined,
  build: FactsBuilder,
): Signature<Term> {
  const typeParameters = declareTypeParameters(node.field("type_parameters"), build);
  const parameters = readParameters(node, build, () => UNKNOWN);
  if (receiver && parameters[0]) parameters[0].value = receiver;
  const annotation = node.field("return_type");
  const declared = readAnnotation(annotation, build);

  const { returns, yields } = inFunction(draft, parameters, build, () =>
    build.inBody(declared, () => build.read(node.field("body"))),
  );
  const inferred =
    yields.length > 0 ? terms.builtinOf("iterator", terms.union(yields)) : terms.union(returns);
  const result = annotation ? declared : inferred;
  const isCoroutine = node.has("async") && yields.length === 0;

  return {
    typeParameters,
    parameters: parameters.slice(receiver ? 1 : 0).map(({ value }) => value),
    keywords: parameters.flatMap(({ name, isKeyword }, at) =>
      isKeyword && (at > 0 || !receiver) ? name : [],
    ),
    returns: isCoroutine ? terms.builtinOf("awaitable", result) : result,
    // Type variables are declared elsewhere, so any annotation may hold one.
    isGeneric: annotation !== undefined,
  };
}

interface Parameter {
  name: string;
  value: Term;
  isTyped: boolean;
  /** A caller can pass it by its name. */
  isKeyword: boolean;
}

/** Annotations and defaults are read outside the function, where Python evaluates them. */
function readParameters(
  node: SyntaxNode,
  build: FactsBuilder,
  expected: (position: number) => Term,
): Parameter[] {
  const parameters: Parameter[] = [];
  for (const parameter of node.field("parameters")?.children ?? []) {
    if (parameter.type === "positional_separator") for (const each of parameters) each.isKeyword = false;
    if (parameter.type.endsWith("_separator")) continue;
    const pattern =
      parameter.field("name") ?? (parameter.type === "typed_parameter" ? parameter.first : parameter);
    const annotation = parameter.field("type");
    const fallback = build.read(parameter.field("value"));

    const implied = parameter.field("value") ? terms.likeInstance(fallback) : expected(parameters.length);
    let value = annotation ? readAnnotation(annotation, build) : implied;
    if (pattern?.type === "list_splat_pattern") value = terms.builtinOf("list", value);
    if (pattern?.type === "dictionary_splat_pattern") value = terms.builtinOf("dict", terms.EXTERNAL, value);
    build.local(pattern?.first ?? pattern);
    parameters.push({
      name: (pattern?.first ?? pattern)?.text ?? "",
      value,
      isTyped: annotation !== undefined,
      isKeyword: pattern?.type === "identifier",
    });
  }
  return parameters;
}

function inFunction<Result>(
  draft: Draft,
  parameters: Parameter[],
  build: FactsBuilder,
  read: () => Result,
): Result {
  return build.within(draft, () =>
    build.inScope("function", () => {
      for (const { name, value, isTyped } of parameters)
        build.scope.bind(name, value, "both").isTyped = isTyped;
      return read();
    }),
  );
}
