// A type is read as a value of that type. A pointer or an array is read as its element, because it has the same
// members.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, externalType, instance, self, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { declaratorOf, isHeader, isVisible, publish, type Declarator } from "./declarators.js";
import { inPlace, introduce, named, placeOf, segmentsOf, typeNamed, useQualifiers } from "./names.js";

const SCALARS: Record<string, string> = { bool: "boolean", char: "char", float: "float", double: "double" };

const readNamed: Reader = (node, build) => readTypeName(node, build, "type");

const readTagged: Reader = (node, build) =>
  node.field("body") ? readClass(node, build) : readTypeName(node.field("name"), build, "type");

export const typeReaders: Readers = {
  type_identifier: readNamed,
  template_type: readNamed,
  struct_specifier: readTagged,
  union_specifier: readTagged,
  class_specifier: readTagged,
  enum_specifier: readTagged,
  primitive_type: ({ text }) => (text === "void" ? UNKNOWN : externalType(SCALARS[text] ?? "int")),
  sized_type_specifier: ({ text }) => externalType(text.includes("char") ? "char" : "long"),
  type_descriptor: (node, build) => typeOf(node, declaratorOf(node.field("declarator")), build),
  dependent_type: (node, build) => readType(node.first, build),
  decltype: (node, build) => build.read(node.first),

  type_definition(node, build) {
    const typeNode = node.field("type");
    const type = readType(typeNode, build);
    for (const each of node.fields("declarator")) {
      const declarator = declaratorOf(each);
      const isOwnName = typeNode?.field("body") && nameOfClass(typeNode)?.text === declarator.name?.text;
      if (!isOwnName) declareAlias(node, declarator.name, build, () => declaredType(type, declarator, build));
    }
  },

  alias_declaration: (node, build) =>
    declareAlias(node, node.field("name"), build, () => build.read(node.field("type"))),

  template_declaration(node, build) {
    build.inScope("block", () => {
      const templateParameters = node.field("parameters")?.children.map((parameter) => {
        const name =
          parameter.field("name") ?? parameter.field("declarator") ?? parameter.child("type_identifier");
        const draft = build.declare(
          name?.text ?? "",
          "typeParameter",
          build.read(parameter.field("default_type")),
        );
        // Its group would be the declaration that follows, but that has not been read yet.
        draft.group = "template";
        build.scope.bind(draft.name, draft, "both");
        build.local(name);
        build.read(parameter.field("default_value"));
        return draft;
      });
      const declarations = node.children.filter(({ role }) => role !== "parameters");
      inPlace(build, { templateParameters }, () => build.readAll(declarations));
    });
  },
};

export function readType(node: SyntaxNode | undefined, build: FactsBuilder): Term {
  return node?.type === "qualified_identifier" ? readTypeName(node, build, "type") : build.read(node);
}

export function readTypeName(
  node: SyntaxNode | undefined,
  build: FactsBuilder,
  use: "type" | "supertype",
): Term {
  const segments = segmentsOf(node, build);
  const last = segments.at(-1);
  if (!last) return UNKNOWN;
  if (last.name === "string" && segments[0]?.name === "std") return externalType("std::string");
  useQualifiers(segments, build);
  const hasTag = node?.role === "name";
  // Elsewhere, as among a template's arguments, the grammar may have taken a value for a type.
  const isSurelyType = hasTag || (node?.role === "type" && node.parent?.type !== "type_descriptor");
  const type = isSurelyType ? typeNamed(segments, hasTag, build) : named(segments, build);
  return instance(build.use(use, type, last.node), last.typeArguments);
}

/** The type of one name in a declaration. */
export function typeOf(declaration: SyntaxNode, declarator: Declarator, build: FactsBuilder): Term {
  return declaredType(readType(declaration.field("type"), build), declarator, build);
}

export function declaredType(
  type: Term,
  { signature, isIndirect, sizes }: Declarator,
  build: FactsBuilder,
): Term {
  for (const size of sizes) build.read(size);
  if (!signature)
    return isIndirect && type.op === "external" && type.label === "char" ? externalType("string") : type;
  const draft = build.declare("", "function");
  for (const parameter of signature.field("parameters")?.children ?? []) {
    readType(parameter.field("type"), build);
    build.local(declaratorOf(parameter.field("declarator")).name);
  }
  draft.signatures.push({ typeParameters: [], parameters: [], returns: type, takesRest: true });
  return draft;
}

function declareAlias(
  node: SyntaxNode,
  nameNode: SyntaxNode | undefined,
  build: FactsBuilder,
  read: () => Term,
): void {
  if (!nameNode) return;
  const names = [nameNode.text];
  const draft = introduce(names, build, (key) => build.declare(key, "typeAlias"));
  publish(draft, "type", names, build, {
    node,
    nameNode,
    isExported: isHeader(build) && isVisible(node, build),
  });
  draft.typeParameters.push(...(placeOf(build).templateParameters ?? []));
  draft.values.push(build.within(draft, read));
}

/** A struct that has no tag takes the name of its `typedef`. */
function nameOfClass(node: SyntaxNode): SyntaxNode | undefined {
  const alias = node.parent?.type === "type_definition" ? node.parent.field("declarator") : undefined;
  return node.field("name") ?? (alias?.type.endsWith("_declarator") ? undefined : alias);
}

function readClass(node: SyntaxNode, build: FactsBuilder): Term {
  const nameNode = nameOfClass(node);
  const segments = segmentsOf(nameNode, build);
  const names = segments.map(({ name }) => name);
  const declare = (key: string) => build.declare(key, "class");
  // A specialization is a symbol, but its name still means the template.
  const isFindable = nameNode !== undefined && segments.at(-1)?.typeArguments.length === 0;
  const draft = isFindable ? introduce(names, build, declare) : declare("");

  const body = node.field("body");
  const kind = node.type === "class_specifier" ? "class" : node.type === "enum_specifier" ? "enum" : "struct";
  const isExported = isHeader(build) && isVisible(node, build);
  if (nameNode)
    publish(draft, kind, names, build, { node, nameNode: segments.at(-1)?.node, body, isExported });

  const { path, receivers, templateParameters = [] } = placeOf(build);
  draft.typeParameters.push(...templateParameters);
  if (kind === "enum") readEnumerators(node, draft, names, isExported, build);
  else {
    build.within(draft, () => {
      const bases = node
        .child("base_class_clause")
        ?.children.filter(({ type }) => !type.endsWith("specifier"));
      for (const base of bases ?? []) draft.bases.push(readTypeName(base, build, "supertype"));
      const inside = { path: [...path, ...names], receivers: [self(draft), ...receivers] };
      build.inScope("block", () => inPlace(build, inside, () => build.readInside(body)));
    });
  }
  return instance(draft);
}

function readEnumerators(
  node: SyntaxNode,
  type: Draft,
  names: readonly string[],
  isExported: boolean,
  build: FactsBuilder,
): void {
  const isScoped = node.has("class") || node.has("struct");
  const read = (list: SyntaxNode) => {
    for (const each of list.children) {
      const nameNode = each.field("name");
      if (each.type.startsWith("preproc_")) read(each);
      if (each.type !== "enumerator" || !nameNode) continue;

      const draft = type.add(build.declare(nameNode.text, "variable", instance(type)));
      if (!isScoped) introduce([draft.name], build, (key) => build.declare(key, "alias", draft));
      publish(draft, "constant", [...names, draft.name], build, { node: each, nameNode, isExported });
      build.within(draft, () => build.read(each.field("value")));
    }
  };
  read(node.field("body") ?? node);
}
