import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { UNKNOWN, builtinOf, call, classOf, superOf, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readConstruction } from "../nominal/calls.js";
import { declaresMembers, introduce, readFunction, type Parameter } from "../nominal/declarations.js";
import { bindLocal, bindReceiver, extensionKey, thisOf } from "../nominal/names.js";
import { argumentsOf, trailingLambda } from "./calls.js";
import { hasModifier, isExported, misplacedDocumentation } from "./modifiers.js";
import { isType, readTypeParameters, typeIn } from "./types.js";

export const memberReaders: Readers = {
  function_declaration: readNamedFunction,
  property_declaration: (node, build) =>
    declaresMembers(build) ? readProperty(node, build) : readVariable(node, build),
  when_subject: readVariable,
  // Read with their property.
  getter() {},
  setter() {},

  anonymous_initializer(node, build) {
    readFunction(
      build.declare("", "function"),
      build,
      () => ({ parameters: [] }),
      () => build.readInside(node),
    );
  },

  secondary_constructor(node, build) {
    const draft = introduce(build.declare("constructor", "function"), build);
    build.publish(draft, "method", { node, body: node.child("{"), isExported: isExported(node) });
    readFunction(
      draft,
      build,
      () => ({ parameters: readParameters(node, build) }),
      () => {
        const other = node.child("constructor_delegation_call");
        const type = classOf(other?.has("super") ? superOf(thisOf(build)) : thisOf(build));
        if (other) readConstruction(type, { at: other, args: argumentsOf(other) }, build);
        build.read(node.child("statements"));
      },
    );
  },

  anonymous_function: (node, build) =>
    readFunction(
      build.declare("", "function"),
      build,
      () => ({ parameters: readParameters(node, build) }),
      () => build.read(node.child("function_body")?.first),
    ),
};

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
  if (nameNode.text === "main" && build.container === build.module) build.isEntryPoint = true;

  const readHead = () => {
    const typeParameters = readTypeParameters(node, build);
    build.read(node.child("modifiers"));
    const receiver = receiverType && build.read(receiverType);
    if (receiver) bindReceiver(receiver, build, nameNode.text);

    // An override takes its defaults from what it overrides.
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

/** The grammar lays a parameter's modifiers, the parameter and its default side by side. */
function readParameters(owner: SyntaxNode, build: FactsBuilder): Parameter[] {
  const parameters: Parameter[] = [];
  let isRest = false;
  for (const node of owner.child("function_value_parameters")?.children ?? []) {
    const latest = parameters.at(-1);
    if (node.type === "parameter_modifiers") isRest = node.text.includes("vararg");
    else if (node.type === "parameter") {
      const type = build.read(typeIn(node));
      const hasDefault = node.next?.type === "=";
      parameters.push({
        name: node.first?.text,
        type,
        rest: isRest ? builtinOf("Array", type) : undefined,
        isOptional: hasDefault,
      });
      isRest = false;
    } else build.read(node, latest?.type);
  }
  return parameters;
}

/** What follows `=`, or what the block of `by lazy` gives. */
function readInitializer(node: SyntaxNode, expected: Term, build: FactsBuilder): Term {
  const delegate = node.child("property_delegate")?.first;
  const lazily = delegate?.first?.text === "lazy" ? trailingLambda(delegate) : undefined;
  if (lazily) return call(build.read(lazily));
  build.read(delegate);

  const equals = node.child("=");
  return valueOf(build.read(equals && node.children.find(({ start }) => start >= equals.end), expected));
}

function readVariable(node: SyntaxNode, build: FactsBuilder): Term {
  const variable = node.child("variable_declaration");
  if (!variable && node.type === "when_subject") return build.read(node.first);
  const written = build.read(typeIn(variable));
  const value = readInitializer(node, written, build);
  bindLocal(variable?.first, written === UNKNOWN ? value : written, build);
  for (const part of node.child("multi_variable_declaration")?.children ?? [])
    bindLocal(part.first, build.read(typeIn(part)), build);
  return value;
}

function readProperty(node: SyntaxNode, build: FactsBuilder): void {
  const variable = node.child("variable_declaration");
  const nameNode = variable?.child("simple_identifier");
  const accessors = accessorsOf(node);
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
      const receiver = typeIn(node);
      if (receiver) bindReceiver(build.read(receiver), build, draft.name);
      const written = build.read(typeIn(variable));
      const value = readInitializer(node, written, build);
      draft.values.push(written === UNKNOWN ? value : written);

      for (const accessor of accessors) {
        const parameters = ["field", accessor.child("parameter_with_optional_type")?.first?.text].map(
          (name) => ({ name, type: written }),
        );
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

/** On lines of their own, they follow the property instead of lying within it. */
function accessorsOf(property: SyntaxNode): SyntaxNode[] {
  const isAccessor = ({ type }: SyntaxNode) => type === "getter" || type === "setter";
  const found = property.children.filter(isAccessor);
  for (let next = property.next; next && (isAccessor(next) || next.isComment); next = next.next) {
    if (isAccessor(next)) found.push(next);
  }
  return found;
}
