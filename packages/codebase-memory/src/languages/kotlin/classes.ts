import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { instance, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readConstruction } from "../nominal/calls.js";
import { declareType, introduce, makeCallable, readType } from "../nominal/declarations.js";
import { foreignType } from "../nominal/names.js";
import { argumentsOf, readArgumentNames } from "./calls.js";
import { readPrimaryConstructor, withConstructorParameters } from "./constructors.js";
import { hasModifier, isExported, misplacedDocumentation } from "./modifiers.js";
import { readTypeName, readTypeParameters, typeArguments, typeIn } from "./types.js";

export const classReaders: Readers = {
  class_declaration: readClass,
  object_declaration: readClass,

  /** A companion is treated as a base of its class, so that its members are found through the class. */
  companion_object(node, build) {
    const owner = build.container;
    const nameNode = node.child("type_identifier");
    const draft = build.declare(nameNode?.text ?? "Companion", "class");
    owner.add(draft);
    owner.bases.push(draft);
    readClassParts(node, draft, build);
  },

  object_literal: (node, build) => readClassParts(node, build.declare("", "class"), build),

  enum_entry(node, build) {
    const [nameNode, body] = [node.child("simple_identifier"), node.child("class_body")];
    const type = instance(build.container);
    const draft = introduce(build.declare(nameNode?.text ?? "", "variable", type), build);
    build.publish(draft, "constant", { node, nameNode, body, isExported: true });
    build.within(draft, () => {
      readArgumentNames(node, [type], build);
      build.read(node.child("value_arguments"));
      const subclass = build.declare("", "class");
      subclass.bases.push(type);
      readClassParts(node, subclass, build);
    });
  },

  type_alias(node, build) {
    const nameNode = node.child("type_identifier");
    const draft = introduce(build.declare(nameNode?.text ?? "", "typeAlias"), build);
    build.publish(draft, "type", { node, nameNode, isExported: isExported(node) });
    readType(draft, build, {
      header() {
        draft.typeParameters.push(...readTypeParameters(node, build));
        draft.values.push(build.read(typeIn(node)));
      },
      body() {},
    });
  },
};

function bodyOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.child("class_body") ?? node.child("enum_class_body");
}

function readClass(node: SyntaxNode, build: FactsBuilder): void {
  const kind: SymbolKind = node.has("interface") ? "interface" : node.has("enum") ? "enum" : "class";
  const options = {
    node,
    nameNode: node.child("type_identifier"),
    body: bodyOf(node),
    isExported: isExported(node),
  };
  const draft = declareType(kind, options, build);
  if (draft.symbol) draft.symbol.documentation = misplacedDocumentation(node);
  if (kind === "enum") draft.bases.push(foreignType("Enum"));
  if (hasModifier(node, "data")) addCopy(draft, build);
  readClassParts(node, draft, build);

  const [only, ...more] = draft.members.filter(({ name }) => name.endsWith(methodKey("")));
  if (kind === "interface" && only && more.length === 0) makeCallable(draft, only, build);
}

function addCopy(type: Draft, build: FactsBuilder): void {
  const copy = type.add(build.declare(methodKey("copy"), "function"));
  copy.signatures.push({ typeParameters: [], parameters: [], returns: instance(type), takesRest: true });
}

function readClassParts(node: SyntaxNode, draft: Draft, build: FactsBuilder): Term {
  return readType(draft, build, {
    header() {
      draft.typeParameters.push(...readTypeParameters(node, build));
      build.read(node.child("modifiers"));
      const constructor = node.child("primary_constructor");
      if (constructor) readPrimaryConstructor(constructor, build);
      withConstructorParameters(draft, build, () => {
        for (const each of node.children)
          if (each.type === "delegation_specifier") readSupertype(each, draft, build);
      });
    },
    body: () => build.readInside(bodyOf(node)),
  });
}

function readSupertype({ first: written }: SyntaxNode, draft: Draft, build: FactsBuilder): void {
  const type = written?.type === "user_type" ? written : written?.child("user_type");
  if (!written || !type) return build.readInside(written);

  const base = build.use("supertype", readTypeName(type, build), type);
  draft.bases.push(instance(base, typeArguments(type, build)));
  readArgumentNames(written, [base], build);
  if (written.type === "constructor_invocation")
    readConstruction(base, { at: type, args: argumentsOf(written) }, build);
  else if (written !== type) build.readAll(written.children.slice(1));
}
