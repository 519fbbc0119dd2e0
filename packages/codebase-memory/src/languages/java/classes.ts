import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { builtinOf, instance, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { declareType, introduce, readType } from "../nominal/declarations.js";
import { foreignType } from "../nominal/names.js";
import { addLombokMembers } from "./lombok.js";
import { isExported, markFunctional, parameterName, readParameters } from "./members.js";
import { readTypeParameters, typeArguments, useType } from "./types.js";

const declaration =
  (kind: SymbolKind): Reader =>
  (node, build) => {
    const [nameNode, body] = [node.field("name"), node.field("body")];
    const draft = declareType(kind, { node, nameNode, body, isExported: isExported(node) }, build);

    readType(draft, build, {
      header() {
        build.read(node.child("modifiers"));
        draft.typeParameters.push(...readTypeParameters(node, build));
        for (const type of supertypesOf(node)) {
          const base = useType("supertype", type, build);
          draft.bases.push(instance(base, typeArguments(type, build)));
        }
        build.read(node.field("permits"));
        if (kind === "enum") addEnumMembers(draft, build);
      },
      body() {
        const unpublished = readComponents(node.field("parameters"), body, build);
        build.readInside(body);
        for (const field of unpublished) accessThroughMethod(field, draft);
        addLombokMembers(node, draft, build);
        if (kind === "interface") markFunctional(draft, body, build);
      },
    });
  };

export const classReaders: Readers = {
  class_declaration: declaration("class"),
  record_declaration: declaration("class"),
  enum_declaration: declaration("enum"),
  interface_declaration: declaration("interface"),
  annotation_type_declaration: declaration("interface"),

  enum_constant(node, build) {
    const [nameNode, body] = [node.field("name"), node.field("body")];
    const type = instance(build.container);
    const draft = introduce(build.declare(nameNode?.text ?? "", "variable", type), build);
    build.publish(draft, "constant", { node, nameNode, body, isExported: true });
    build.within(draft, () => {
      build.read(node.child("modifiers"));
      build.read(node.field("arguments"));
      if (body) readAnonymousClass(type, body, build);
    });
  },
};

export function readAnonymousClass(base: Term, body: SyntaxNode, build: FactsBuilder): Term {
  const draft = build.declare("", "class");
  return readType(draft, build, { header: () => draft.bases.push(base), body: () => build.readInside(body) });
}

function supertypesOf(node: SyntaxNode): SyntaxNode[] {
  const interfaces = node.field("interfaces") ?? node.child("extends_interfaces");
  return [...(node.field("superclass")?.children ?? []), ...(interfaces?.first?.children ?? [])];
}

function addEnumMembers(type: Draft, build: FactsBuilder): void {
  type.bases.push(foreignType("Enum"));
  const implicit = (name: string, returns: Term, parameters: Term[]) =>
    type
      .add(build.declare(methodKey(name), "function"))
      .signatures.push({ typeParameters: [], parameters, returns });
  implicit("values", builtinOf("Array", instance(type)), []);
  implicit("valueOf", instance(type), [foreignType("String")]);
}

/**
 * Each component of a record is a field and an accessor, which are one symbol. Returns the fields that have no symbol
 * yet, because the record writes a method of the same name.
 */
function readComponents(
  list: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
  build: FactsBuilder,
): Draft[] {
  if (!list) return [];
  const nodes = list.children;
  const methodsNamed = (name: string) =>
    body?.children.filter((each) => each.field("name")?.text === name) ?? [];

  return readParameters(list, build).flatMap(({ name = "", type, rest }, position) => {
    const field = introduce(build.declare(name, "variable", rest ?? type), build);
    const node = nodes[position];
    const written = methodsNamed(name);
    if (!node) return [];
    if (written.some((method) => !method.field("parameters")?.first)) {
      build.use("write", field, parameterName(node) ?? node);
      return field;
    }

    const accessor = introduce(build.declare(methodKey(name), "function"), build);
    accessor.signatures.push({ typeParameters: [], parameters: [], returns: rest ?? type });
    if (written.length > 0) return [];
    field.symbol = build.publish(
      accessor,
      "property",
      { node, nameNode: node.field("name"), isExported: true },
      name,
    );
    return [];
  });
}

/** A record that writes a component's accessor has that method as the component's symbol. */
function accessThroughMethod(field: Draft, record: Draft): void {
  const isAccessor = ({ name, signatures }: Draft) =>
    name === methodKey(field.name) && signatures[0]?.parameters.length === 0;
  field.symbol = record.members.find(isAccessor)?.symbol;
}
