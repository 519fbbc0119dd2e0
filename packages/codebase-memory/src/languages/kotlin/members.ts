import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import {
  UNKNOWN,
  builtinOf,
  call,
  classOf,
  superOf,
  valueOf,
  type Draft,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { acceptArgument } from "../named-arguments.js";
import { readConstruction } from "../nominal/calls.js";
import { declaresMembers, introduce, readFunction, type Parameter } from "../nominal/declarations.js";
import { bindLocal, bindReceiver, extensionKey, thisOf } from "../nominal/names.js";
import { argumentsOf, maySetProperties, readArgumentNames, trailingLambda } from "./calls.js";
import { withConstructorParameters } from "./constructors.js";
import { readLambda } from "./expressions.js";
import { hasModifier, isExported, misplacedDocumentation } from "./modifiers.js";
import { isType, readTypeParameters, typeIn } from "./types.js";

export const memberReaders: Readers = {
  function_declaration: readNamedFunction,
  property_declaration: (node, build) =>
    declaresMembers(build) ? readProperty(node, build) : readVariable(node, build),
  when_subject: readVariable,
  // Accessors are read together with their property.
  getter() {},
  setter() {},

  anonymous_initializer(node, build) {
    const owner = build.container;
    readFunction(
      build.declare("", "function"),
      build,
      () => ({ parameters: [] }),
      () => withConstructorParameters(owner, build, () => build.readInside(node)),
    );
  },

  secondary_constructor(node, build) {
    const draft = introduce(build.declare("constructor", "function"), build);
    build.publish(draft, "method", { node, body: node.child("{"), isExported: isExported(node) });
    acceptParameters(node, build.container, build);
    readFunction(
      draft,
      build,
      () => ({ parameters: readParameters(node, build) }),
      () => {
        const other = node.child("constructor_delegation_call");
        const type = classOf(other?.has("super") ? superOf(thisOf(build)) : thisOf(build));
        readArgumentNames(other, [type], build);
        if (other) readConstruction(type, { at: other, args: argumentsOf(other) }, build);
        build.read(node.child("statements"));
      },
    );
  },

  anonymous_function: (node, build) => readAnonymousFunction(node, build.declare("", "function"), build),
};

function readAnonymousFunction(node: SyntaxNode, draft: Draft, build: FactsBuilder): Draft {
  return readFunction(
    draft,
    build,
    () => ({ parameters: readParameters(node, build) }),
    () => build.read(node.child("function_body")?.first),
  );
}

/** Tells calls of `callee` that these named arguments set no property. */
function acceptParameters(node: SyntaxNode, callee: Draft, build: FactsBuilder): void {
  for (const { type, first } of node.child("function_value_parameters")?.children ?? [])
    if (type === "parameter" && first) acceptArgument(callee, first.text, undefined, build);
}

function readNamedFunction(node: SyntaxNode, build: FactsBuilder): void {
  const [nameNode, body] = [node.child("simple_identifier"), node.child("function_body")];
  if (!nameNode) return build.readInside(node);
  const types = node.children.filter(isType);
  const receiverType = types.find(({ start }) => start < nameNode.start);
  const resultType = types.find(({ start }) => start > nameNode.start);

  const kind = build.container.role === "class" ? "method" : "function";
  const draft = introduce(
    build.declare((receiverType ? extensionKey : methodKey)(nameNode.text), "function"),
    build,
  );
  const symbol = build.publish(
    draft,
    kind,
    { node, nameNode, body, isExported: isExported(node) },
    nameNode.text,
  );
  symbol.documentation = misplacedDocumentation(node);
  if (maySetProperties(nameNode.text)) acceptParameters(node, draft, build);
  if (nameNode.text === "main" && build.container === build.module) build.isEntryPoint = true;

  const readHead = () => {
    const typeParameters = readTypeParameters(node, build);
    build.read(node.child("modifiers"));
    const receiver = receiverType && build.read(receiverType);
    if (receiver) bindReceiver(receiver, build, nameNode.text);

    // An override inherits its default values, so any of its parameters may be optional.
    const own = readParameters(node, build).map((each) => ({
      ...each,
      isOptional: each.isOptional || hasModifier(node, "override"),
    }));
    const isInferred = !resultType && body?.has("=");
    return {
      typeParameters,
      parameters: receiver ? [{ name: undefined, type: receiver }, ...own] : own,
      returns: isInferred ? undefined : build.read(resultType),
      isExtension: receiver !== undefined,
    };
  };
  readFunction(draft, build, readHead, (expected) => build.read(body?.first, expected));
}

/** The grammar makes a parameter's modifiers and its default value siblings of the parameter. */
function readParameters(owner: SyntaxNode, build: FactsBuilder): Parameter[] {
  const parameters: Parameter[] = [];
  let isRest = false;
  for (const node of owner.child("function_value_parameters")?.children ?? []) {
    const latest = parameters.at(-1);
    if (node.type === "parameter_modifiers") {
      isRest = node.text.includes("vararg");
      build.readInside(node);
    } else if (node.type === "parameter") {
      const type = build.read(typeIn(node));
      build.local(node.first);
      const hasDefault = node.next?.type === "=";
      parameters.push({
        name: node.first?.text,
        type,
        rest: isRest ? builtinOf("Array", type) : undefined,
        isOptional: hasDefault,
      });
      isRest = false;
    } else {
      // A default value can use the parameters before it.
      build.inScope("block", () => {
        for (const { name, type } of parameters.slice(0, -1)) if (name) build.scope.bind(name, type);
        build.read(node, latest?.type);
      });
    }
  }
  return parameters;
}

/** Reads the value after `=`, the result of the block of `by lazy`, or what `by inject<T>()` gives. */
function readInitializer(node: SyntaxNode, expected: Term, build: FactsBuilder): Term {
  const delegate = node.child("property_delegate")?.first;
  const lazily = delegate?.first?.text === "lazy" ? trailingLambda(delegate) : undefined;
  if (lazily) return call(build.read(lazily));
  const delegated = build.read(delegate);
  if (delegate?.first?.text === "inject") return delegated;

  const equals = node.child("=");
  return valueOf(build.read(equals && node.children.find(({ start }) => start >= equals.end), expected));
}

function readVariable(node: SyntaxNode, build: FactsBuilder): Term {
  const variable = node.child("variable_declaration");
  if (!variable && node.type === "when_subject") return build.read(node.first);
  const written = build.read(typeIn(variable));
  const closure = readNamedClosure(node, variable?.first, written, build);
  if (closure) return closure;
  const value = readInitializer(node, written, build);
  bindLocal(variable?.first, written === UNKNOWN ? value : written, build);
  for (const part of node.child("multi_variable_declaration")?.children ?? [])
    bindLocal(part.first, build.read(typeIn(part)), build);
  return value;
}

/** Makes a symbol of the function in `val name = { … }` or `val name = fun(…) …`. */
function readNamedClosure(
  node: SyntaxNode,
  nameNode: SyntaxNode | undefined,
  expected: Term,
  build: FactsBuilder,
): Draft | undefined {
  const [lambda, anonymous] = [node.child("lambda_literal"), node.child("anonymous_function")];
  const body = lambda ?? anonymous?.child("function_body");
  if (!nameNode || !body || node.child("binding_pattern_kind")?.text !== "val") return undefined;

  const draft = build.declare(nameNode.text, "function");
  build.publishClosure(draft, { node, nameNode, body });
  if (anonymous) readAnonymousFunction(anonymous, draft, build);
  else readLambda(body, draft, expected, build);
  build.scope.bind(draft.name, draft);
  return draft;
}

function readProperty(node: SyntaxNode, build: FactsBuilder): void {
  const variable = node.child("variable_declaration");
  const nameNode = variable?.child("simple_identifier");
  const accessors = accessorsOf(node);
  const owner = build.container;
  const draft = introduce(build.declare(nameNode?.text ?? "", "variable"), build);

  const kind = hasModifier(node, "const")
    ? "constant"
    : build.container === build.module
      ? "variable"
      : "property";
  const extent = [node, ...accessors.filter(({ start }) => start >= node.end)];
  build.publish(draft, kind, {
    node,
    nameNode,
    body: node.child("=") ?? node.child("property_delegate"),
    extent,
    isExported: isExported(node),
  });

  build.within(draft, () =>
    build.inScope("block", () => {
      readTypeParameters(node, build);
      build.read(node.child("modifiers"));
      const receiver = typeIn(node) && build.read(typeIn(node));
      if (receiver) bindReceiver(receiver, build, draft.name);
      if (receiver) offerAsExtension(draft, receiver, owner, build);
      const written = build.read(typeIn(variable));
      const value = withConstructorParameters(owner, build, () => readInitializer(node, written, build));
      draft.values.push(written === UNKNOWN ? value : written);

      for (const accessor of accessors) {
        const parameter = accessor.child("parameter_with_optional_type")?.first;
        build.local(parameter);
        const parameters = ["field", parameter?.text].map((name) => ({ name, type: written }));
        const run = readFunction(
          build.declare("", "function"),
          build,
          () => ({ parameters }),
          () => build.read(accessor.child("function_body")?.first),
        );
        if (written === UNKNOWN && accessor.type === "getter") draft.values.push(call(run));
      }
    }),
  );
}

/** An extension property is found like an extension function with no parameters, so that its receiver must match. */
function offerAsExtension(property: Draft, receiver: Term, owner: Draft, build: FactsBuilder): void {
  const getter = owner.add(build.declare(extensionKey(property.name), "function"));
  getter.symbol = property.symbol;
  getter.signatures.push({
    typeParameters: [],
    parameters: [receiver],
    returns: valueOf(property),
    isExtension: true,
  });
}

/** An accessor on its own line is a sibling that follows the property, and not a child of it. */
function accessorsOf(property: SyntaxNode): SyntaxNode[] {
  const isAccessor = ({ type }: SyntaxNode) => type === "getter" || type === "setter";
  const found = property.children.filter(isAccessor);
  for (let next = property.next; next && (isAccessor(next) || next.isComment); next = next.next) {
    if (isAccessor(next)) found.push(next);
  }
  return found;
}
