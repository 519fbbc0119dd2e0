import type { FactsBuilder, FunctionBody, Readers } from "../../facts/builder.js";
import { PROTOCOL, type Signature } from "../../facts/model.js";
import {
  EXTERNAL,
  UNKNOWN,
  awaited,
  builtinOf,
  call,
  elementOf,
  instance,
  parameterOf,
  union,
} from "../../facts/terms.js";
import type { Draft, Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { withoutVariance } from "./grammar-gaps.js";
import { declareNamed, withModifiers } from "./naming.js";
import { destructure, fallbackOf } from "./patterns.js";
import { withOwnState } from "./store-creators.js";

const FUNCTION_EXPRESSIONS = new Set(["arrow_function", "function_expression", "generator_function"]);

type FunctionExpression = SyntaxNode & {
  type: "arrow_function" | "function_expression" | "generator_function";
};

export function isFunctionExpression(node: SyntaxNode | undefined): node is FunctionExpression {
  return node !== undefined && FUNCTION_EXPRESSIONS.has(node.type);
}

/** The usual names of the functions that take a function and return one that does the same work. */
const WRAPPERS =
  /^(use\w*Callback(Ref)?|use\w*Fn|useEvent|useEffectEvent|memo|forwardRef|observer|debounce|throttle|memoize|once)$/;

/** Whether a value is a call such as `useCallback(() => …)`. */
export function isWrappedFunction(node: SyntaxNode | undefined): boolean {
  if (node?.type !== "call_expression") return false;
  const wrapped = node.field("arguments")?.first;
  if (!isFunctionExpression(wrapped) && !isWrappedFunction(wrapped)) return false;
  return WRAPPERS.test(calledName(node));
}

/** The usual names of the functions that take a component, or a function that loads one, and stand for it. */
const LOADERS = /^(lazy|dynamic|loadable|defineAsyncComponent)$/;

/** Whether a value may be a function that has its own name elsewhere, as `save.bind(store)` and `memo(Row)` are. */
export function namesFunction(node: SyntaxNode | undefined): boolean {
  switch (node?.type) {
    case "identifier":
    case "member_expression":
      return true;
    case "as_expression":
    case "satisfies_expression":
    case "non_null_expression":
    case "parenthesized_expression":
    case "instantiation_expression":
      return namesFunction(node.first);
    case "call_expression": {
      const name = calledName(node);
      return (
        name === "bind" ||
        LOADERS.test(name) ||
        (WRAPPERS.test(name) && namesFunction(node.field("arguments")?.first))
      );
    }
    default:
      return false;
  }
}

function calledName(node: SyntaxNode): string {
  const callee = node.field("function");
  return (callee?.field("property") ?? callee)?.text ?? "";
}

export const functionReaders: Readers = {
  function_declaration: readDeclaration,
  generator_function_declaration: readDeclaration,
  function_signature: readDeclaration,
  arrow_function: readAnonymous,
  function_expression: readAnonymous,
  generator_function: readAnonymous,
  function_type: readAnonymous,

  return_statement(node, build) {
    const value = build.read(node.first, build.body?.expectedReturn);
    build.body?.returns.push(value);
  },
  yield_expression(node, build) {
    const wanted = build.body?.expectedReturn ?? UNKNOWN;
    const value = build.read(node.first, node.has("*") ? wanted : elementOf(wanted));
    build.body?.yields.push(node.has("*") ? elementOf(value) : value);
  },
};

function readDeclaration(node: SyntaxNode, build: FactsBuilder): void {
  const earlier = build.scope.own(node.field("name")?.text ?? "")?.meanings.at(-1)?.term;
  const overloaded = earlier?.op === "declared" && continuesOverloads(earlier, node, [withModifiers(node)]);
  const draft = overloaded ? earlier : declareNamed(node, "function", "function", build);
  // Any function can be a constructor.
  readFunction(node, draft, build, { receiver: instance(draft) });
}

function readAnonymous(node: SyntaxNode, build: FactsBuilder, expected: Term): Term {
  return readFunction(node, build.declare("", "function"), build, { expected });
}

/** If `earlier` so far consists of signatures without a body, adds `node` to that symbol. */
export function continuesOverloads(earlier: Draft, node: SyntaxNode, extent: SyntaxNode[]): boolean {
  const { symbol } = earlier;
  if (earlier.role !== "function" || earlier.isGetter || !symbol?.header.node.type.endsWith("_signature"))
    return false;

  const name = node.field("name");
  const body = node.field("body");
  symbol.extent.push(...extent);
  if (name) symbol.nameNodes.push(name);
  if (body) symbol.header = { node, start: node.start, end: body.start };
  return true;
}

export interface FunctionOptions {
  /** The type of function that is wanted here. */
  expected?: Term;
  /** What `this` is. */
  receiver?: Term;
  /** Declares the property that a constructor's parameter also is. */
  onProperty?: (parameter: SyntaxNode, name: SyntaxNode, value: Term) => Draft;
}

/** Reads anything with parameters, and adds its signature to `draft`. */
export function readFunction(
  node: SyntaxNode,
  draft: Draft,
  build: FactsBuilder,
  options: FunctionOptions = {},
): Draft {
  const { expected: wanted = UNKNOWN, receiver = UNKNOWN } = options;
  const expected = withOwnState(node, draft, wanted, build);

  const read = () => {
    if (node.type !== "arrow_function" && node.type !== "function_type") build.scope.bind("this", receiver);
    const ownName = isFunctionExpression(node) ? node.field("name") : undefined;
    if (ownName) build.scope.bind(ownName.text, draft);
    if (ownName && !draft.symbol) build.local(ownName);

    const typeParameters = readTypeParameters(node, build);
    const { parameters, takesRest } = readParameters(node, build, { ...options, expected });
    const annotation = node.field("return_type") ?? node.field("type");
    const guards = readGuard(annotation, build);
    const declared = guards ? EXTERNAL : annotation && build.read(annotation);
    const inferred = readBody(node, declared ?? (wanted === UNKNOWN ? UNKNOWN : call(wanted)), build);

    const signature: Signature<Term> = {
      typeParameters,
      parameters,
      returns: declared ?? inferred,
      isGeneric: typeParameters.length > 0,
      takesRest,
      guards,
    };
    // Callers see only the signatures of the overloads, and not that of their implementation.
    if (draft.signatures.length === 0 || !node.field("body")) draft.signatures.push(signature);
  };

  build.within(draft, () => build.inScope("function", read));
  return draft;
}

export function readTypeParameters(node: SyntaxNode, build: FactsBuilder): Draft[] {
  return (node.field("type_parameters")?.children ?? []).map((parameter) => {
    const draft = build.declare(withoutVariance(parameter.field("name")?.text ?? ""), "typeParameter");
    build.scope.bind(draft.name, draft, "type");
    build.local(parameter.field("name"));
    const constraint = parameter.field("constraint");
    const bound = build.read(constraint?.first);
    const fallback = build.read(parameter.field("value")?.first);
    draft.values.push(constraint ? bound : fallback);
    if (constraint && fallback !== UNKNOWN)
      draft.add(build.declare(PROTOCOL.defaultType, "variable", fallback));
    return draft;
  });
}

function readParameters(
  node: SyntaxNode,
  build: FactsBuilder,
  { expected = UNKNOWN, onProperty }: FunctionOptions,
) {
  const lone = node.field("parameter");
  const parameters: Term[] = [];
  let takesRest = false;

  for (const parameter of lone ? [lone] : (node.field("parameters")?.children ?? [])) {
    const pattern = parameter.field("pattern") ?? parameter;
    const annotation = parameter.field("type");
    for (const decorator of parameter.fields("decorator")) build.read(decorator);

    const written = annotation ? build.read(annotation) : parameterOf(expected, parameters.length);
    const fallback = fallbackOf(parameter.field("value"), written, build);
    const value = annotation ? written : union([written, fallback]);

    const isProperty = ["accessibility_modifier", "readonly", "override_modifier"].some((type) =>
      parameter.has(type),
    );
    destructure(pattern, value, build, (name, part) => {
      const binding = build.scope.binding(name.text);
      binding.meanings = [];
      const property = isProperty ? onProperty?.(parameter, name, part) : undefined;
      build.scope.bind(name.text, property?.symbol ? property : part).isTyped = annotation !== undefined;
      if (!property?.symbol) build.local(name);
    });

    takesRest = pattern.type === "rest_pattern";
    if (pattern.type !== "this") parameters.push(takesRest ? elementOf(value) : value);
  }
  return { parameters, takesRest };
}

function readGuard(annotation: SyntaxNode | undefined, build: FactsBuilder): Term | undefined {
  const predicate = annotation?.type === "type_predicate" ? annotation : annotation?.child("type_predicate");
  build.local(predicate?.field("name"));
  return predicate && build.read(predicate.field("type"));
}

/** Reads a function's body, and returns the type that it infers for the result. */
function readBody(node: SyntaxNode, result: Term, build: FactsBuilder): Term {
  const code = node.field("body");
  if (!code) return UNKNOWN;
  const isAsync = node.has("async");

  const { returns, yields } = build.inBody(
    isAsync && result !== UNKNOWN ? awaited(result) : result,
    (body: FunctionBody) => {
      if (code.type === "statement_block") build.inBlock(code, () => build.readInside(code));
      else body.returns.push(build.read(code, body.expectedReturn));
    },
  );

  if (node.has("*")) return builtinOf("Iterable", union(yields));
  return isAsync ? builtinOf("Promise", awaited(union(returns))) : union(returns);
}
