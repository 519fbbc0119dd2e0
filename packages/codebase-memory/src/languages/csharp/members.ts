import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL, methodKey } from "../../facts/model.js";
import { UNKNOWN, classOf, first, instance, member, superOf, type Draft } from "../../facts/terms.js";
import type { SyntaxNode, SyntaxTree } from "../../syntax/tree.js";
import { acceptArgument } from "../named-arguments.js";
import { readConstruction } from "../nominal/calls.js";
import { introduce, readFunction, type Parameter } from "../nominal/declarations.js";
import { extensionKey, local, thisOf, typeNamed } from "../nominal/names.js";
import { argumentsOf, readAssigned } from "./initializers.js";
import { readTypeParameters, readWrittenType } from "./types.js";

export const memberReaders: Readers = {
  method_declaration: (node, build) => readMethod(node, node.field("name")?.text ?? "", build),
  constructor_declaration: (node, build) => readMethod(node, "constructor", build),
  destructor_declaration: (node, build) => readMethod(node, "Finalize", build),
  operator_declaration: (node, build) =>
    readMethod(node, `operator${node.field("operator")?.text ?? ""}`, build),
  conversion_operator_declaration: (node, build) =>
    readMethod(node, node.has("implicit") ? "op_Implicit" : "op_Explicit", build),
  field_declaration: readFields,
  event_field_declaration: readFields,
  property_declaration: readProperty,
  event_declaration: readProperty,
  indexer_declaration: readProperty,

  local_function_statement(node, build) {
    const nameNode = node.field("name");
    const hoisted = local(methodKey(nameNode?.text ?? ""), build);
    const draft = hoisted?.op === "declared" && !hoisted.symbol ? hoisted : hoist(node, build);
    build.publish(
      draft,
      "function",
      { node, nameNode, body: node.field("body"), isExported: false },
      nameNode?.text,
    );
    readSignatureAndBody(node, draft, build);
  },
};

/** A local function can be called before it is written. */
export function hoist(node: SyntaxNode, build: FactsBuilder): Draft {
  return introduce(build.declare(methodKey(node.field("name")?.text ?? ""), "function"), build);
}

export function hasModifier(node: SyntaxNode, modifier: string): boolean {
  return node.children.some(({ type, text }) => type === "modifier" && text === modifier);
}

/** The members of an interface are public by default. */
export function isExported(node: SyntaxNode): boolean {
  const isImplicit = node.parent?.parent?.type === "interface_declaration";
  return isImplicit || hasModifier(node, "public") || hasModifier(node, "protected");
}

const NAMED_AFTER_TYPE = /\b([A-Z]\w*)\?? \1\b/g;
const namedAfterTypes = new WeakMap<SyntaxTree, Set<string | undefined>>();

/** Whether the file declares a member of this name whose type has the same name, as in `Color Color { get; }`. */
export function isNamedAfterItsType({ tree, text }: SyntaxNode): boolean {
  let names = namedAfterTypes.get(tree);
  if (!names) {
    names = new Set(Array.from(tree.source.matchAll(NAMED_AFTER_TYPE), ([, name]) => name));
    namedAfterTypes.set(tree, names);
  }
  return names.has(text);
}

export function readAttributes(node: SyntaxNode, build: FactsBuilder): void {
  const lists = node.children.filter(({ type }) => type === "attribute_list");
  for (const attribute of lists.flatMap(({ children }) => children)) {
    const name = attribute.field("name");
    const type =
      name?.type === "identifier"
        ? build.use(
            "type",
            first(typeNamed(name, build, `${name.text}Attribute`), typeNamed(name, build)),
            name,
          )
        : UNKNOWN;
    for (const argument of attribute.child("attribute_argument_list")?.children ?? []) {
      const [label, value] = [argument.field("name"), argument.children.at(-1)];
      if (argument.has("=")) readAssigned(instance(type), label, value, build);
      else {
        build.local(label);
        build.read(value);
      }
    }
  }
}

function readMethod(node: SyntaxNode, name: string, build: FactsBuilder): void {
  const draft = build.declare(name === "constructor" ? name : methodKey(name), "function");
  // An explicit implementation can be called only through its interface.
  if (!node.has("explicit_interface_specifier")) introduce(draft, build);
  const options = {
    node,
    nameNode: node.field("name"),
    body: node.field("body"),
    isExported: isExported(node),
  };
  const symbol = build.publish(draft, "method", options, name);
  symbol.header.start = node.children.find(({ type }) => type !== "attribute_list")?.start ?? node.start;
  if (name === "Main" && hasModifier(node, "static")) build.isEntryPoint = true;

  if (name === "constructor")
    for (const parameter of node.field("parameters")?.children ?? [])
      acceptArgument(build.container, parameter.field("name")?.text ?? "", undefined, build);
  readSignatureAndBody(node, draft, build);
  const receiver = node.field("parameters")?.first;
  if (receiver && hasModifier(receiver, "this")) offerAsExtension(draft, name, build);
}

/** Declares the method again at the top of the file, where the files that use its namespace can find it. */
function offerAsExtension(method: Draft, name: string, build: FactsBuilder): void {
  const twin = build.module.add(build.declare(extensionKey(name), "function"));
  twin.symbol = method.symbol;
  twin.signatures.push(...method.signatures.map((signature) => ({ ...signature, isExtension: true })));
}

function readSignatureAndBody(node: SyntaxNode, draft: Draft, build: FactsBuilder): void {
  const readHead = () => {
    readAttributes(node, build);
    readWrittenType(node.child("explicit_interface_specifier")?.first, build);
    const typeParameters = readTypeParameters(node, build);
    const parameters = readParameters(node.field("parameters"), build);
    return {
      typeParameters,
      parameters,
      returns: readWrittenType(node.field("returns") ?? node.field("type"), build),
    };
  };
  readFunction(draft, build, readHead, (returns) => {
    const other = node.child("constructor_initializer");
    const type = classOf(other?.has("base") ? superOf(thisOf(build)) : thisOf(build));
    if (other)
      readConstruction(
        type,
        { at: other, args: argumentsOf(other.child("argument_list"), build, type) },
        build,
      );
    build.read(node.field("body"), returns);
  });
}

export function readParameters(list: SyntaxNode | undefined, build: FactsBuilder): Parameter[] {
  const parameters = (list?.children ?? [])
    .filter(({ type }) => type === "parameter")
    .map((node): Parameter => {
      const [name, isOptional] = [node.field("name"), node.has("=")];
      const type = readWrittenType(node.field("type"), build);
      // A record's parameter declares a property.
      if (list?.parent?.type !== "record_declaration") build.local(name);
      readAttributes(node, build);
      if (isOptional) build.read(node.children.at(-1), type);
      return { name: name?.text, type, isOptional };
    });

  // The grammar puts the type and the name of a `params` parameter directly in the list.
  const restName = list?.field("name");
  if (!restName) return parameters;
  build.local(restName);
  const rest = readWrittenType(list?.field("type"), build);
  return [...parameters, { name: restName.text, type: member(rest, PROTOCOL.element), rest }];
}

function readFields(node: SyntaxNode, build: FactsBuilder): void {
  const declaration = node.child("variable_declaration");
  const kind = hasModifier(node, "const") ? "constant" : "property";
  for (const declarator of declaration?.children.filter(({ type }) => type === "variable_declarator") ?? []) {
    const nameNode = declarator.field("name");
    const draft = introduce(build.declare(nameNode?.text ?? "", "variable"), build);
    build.publish(draft, kind, { node, nameNode, body: declarator.child("="), isExported: isExported(node) });
    build.within(draft, () => {
      readAttributes(node, build);
      const type = readWrittenType(declaration?.field("type"), build);
      draft.values.push(type);
      if (declarator.has("=")) build.read(declarator.children.at(-1), type);
    });
  }
}

function readProperty(node: SyntaxNode, build: FactsBuilder): void {
  const [nameNode, accessors, value] = [node.field("name"), node.field("accessors"), node.field("value")];
  const draft = build.declare(nameNode?.text ?? PROTOCOL.item, "variable");
  if (!node.has("explicit_interface_specifier")) introduce(draft, build);
  build.publish(
    draft,
    "property",
    { node, nameNode, body: accessors ?? value, isExported: isExported(node) },
    nameNode?.text ?? "this[]",
  );

  build.within(draft, () => {
    readAttributes(node, build);
    readWrittenType(node.child("explicit_interface_specifier")?.first, build);
    const type = readWrittenType(node.field("type"), build);
    draft.values.push(type);
    const parameters = [...readParameters(node.field("parameters"), build), { name: "value", type }];
    readFunction(
      build.declare("", "function"),
      build,
      () => ({ parameters, returns: type }),
      () => {
        for (const accessor of accessors?.children ?? []) {
          readAttributes(accessor, build);
          build.read(accessor.field("body"), type);
        }
        build.read(value, type);
      },
    );
  });
}
