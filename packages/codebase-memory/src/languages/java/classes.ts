import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { builtinOf, instance, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { declareType, introduce, readFunction, readType } from "../nominal/declarations.js";
import { foreignType } from "../nominal/names.js";
import { isExported, markFunctional, readParameters } from "./members.js";
import { readTypeName, readTypeParameters, typeArguments } from "./types.js";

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
          const base = build.use("supertype", readTypeName(type, build), type);
          draft.bases.push(instance(base, typeArguments(type, build)));
        }
        if (kind === "enum") addEnumMembers(draft, build);
      },
      body() {
        readComponents(node.field("parameters"), body, build);
        build.readInside(body);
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

/** Each of a record's components is a field, and a method too unless the record writes that itself. */
function readComponents(
  list: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
  build: FactsBuilder,
): void {
  const nodes = list?.children ?? [];
  const written = new Set(body?.children.map((each) => each.field("name")?.text));
  for (const [position, { name = "", type, rest }] of readParameters(list, build).entries()) {
    introduce(build.declare(name, "variable", rest ?? type), build);
    const node = nodes[position];
    if (!node || written.has(name)) continue;

    const accessor = introduce(build.declare(methodKey(name), "function"), build);
    build.publish(accessor, "property", { node, nameNode: node.field("name"), isExported: true }, name);
    readFunction(
      accessor,
      build,
      () => ({ parameters: [], returns: rest ?? type }),
      () => {},
    );
  }
}
