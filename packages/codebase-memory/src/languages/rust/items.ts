import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { EXTERNAL, instance, self, type Draft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { attributesNamed, isConfigured, publishItem } from "./attributes.js";
import { readFormatAttributes } from "./format-strings.js";
import { memberOptions } from "./impls.js";
import { readMacroRules } from "./macro-rules.js";
import { fieldName, introduce, isPublic, macroName, nameOf } from "./naming.js";
import { readGenerics, readNamedType } from "./types.js";

const readStruct: Reader = (node, build) =>
  readType(node, "struct", build, (draft) => readFields(node.field("body"), draft, build));

const readVariable: Reader = (node, build) => {
  const draft = introduce(build.declare(nameOf(node.field("name")), "variable"), build, isConfigured(node));
  const kind = node.type === "const_item" ? "constant" : "variable";
  if (draft.name !== "_") publishItem(node, draft, kind, build, memberOptions(node, build));
  build.within(draft, () => {
    const type = build.read(node.field("type"));
    draft.values.push(type);
    build.read(node.field("value"), type);
  });
};

const readAlias: Reader = (node, build) => {
  const draft = introduce(build.declare(nameOf(node.field("name")), "typeAlias"), build, isConfigured(node));
  publishItem(node, draft, "type", build, memberOptions(node, build));
  const isAssociated = build.scope.own("Self") !== undefined;
  const type = build.within(draft, () =>
    build.inScope("block", () => {
      draft.typeParameters.push(...readGenerics(node, build));
      return build.read(node.field("type") ?? node.field("bounds"));
    }),
  );
  draft.values.push(type);
  // In a trait, `Self::Item` depends on the receiver, so only an `impl` binds it.
  if (isAssociated && node.type === "type_item") build.scope.bind(`Self::${draft.name}`, type, "type");
};

export const itemReaders: Readers = {
  struct_item: readStruct,
  union_item: readStruct,
  const_item: readVariable,
  static_item: readVariable,
  type_item: readAlias,
  associated_type: readAlias,
  attribute_item: () => {},
  inner_attribute_item: () => {},

  enum_item: (node, build) =>
    readType(node, "enum", build, (draft) => {
      const variants = node.field("body")?.children.filter(({ type }) => type === "enum_variant");
      for (const each of variants ?? []) {
        // A variant is treated as a subclass of its enum, so it has the enum's methods and its own fields.
        const variant = draft.add(build.declare(nameOf(each.field("name")), "class"));
        publishItem(each, variant, "constant", build, { isExported: isPublic(node) });
        variant.bases.push(build.name(node, "type", "Self"));
        const body = each.field("body");
        if (body?.type !== "field_declaration_list") readFields(body, variant, build);
        else build.within(variant, () => readFields(body, variant, build, isPublic(node)));
        build.read(each.field("value"));
      }
    }),

  trait_item: (node, build) =>
    readType(node, "interface", build, (draft) => {
      for (const bound of node.field("bounds")?.children ?? []) {
        const isNamed = /^(generic_type|(scoped_)?type_identifier)$/.test(bound.type);
        draft.bases.push(isNamed ? readNamedType(bound, build, "supertype") : build.read(bound));
      }
      build.read(node.field("body"));
    }),

  macro_definition(node, build) {
    const draft = build.declare(macroName(nameOf(node.field("name"))), "object");
    const isExported = attributesNamed(node, "macro_export").length > 0;
    const body = node.child("{") ?? node.child("(");
    publishItem(node, introduce(draft, build, isConfigured(node)), "macro", build, { body, isExported });
    build.within(draft, () => readMacroRules(node, build));
  },
};

function readType(
  node: SyntaxNode,
  kind: SymbolKind,
  build: FactsBuilder,
  readBody: (draft: Draft) => void,
): void {
  const draft = introduce(build.declare(nameOf(node.field("name")), "class"), build, isConfigured(node));
  // A tuple struct's fields are part of its signature.
  const isTuple = node.field("body")?.type === "ordered_field_declaration_list";
  publishItem(node, draft, kind, build, isTuple ? { body: undefined } : {});
  if (attributesNamed(node, "derive").length > 0) draft.bases.push(EXTERNAL);

  build.within(draft, () =>
    build.inScope("block", () => {
      const parameters = readGenerics(node, build);
      draft.typeParameters.push(...parameters);
      const itself =
        kind === "interface"
          ? self(draft)
          : instance(
              draft,
              parameters.map((each) => instance(each)),
            );
      build.scope.bind("Self", itself, "both");
      readBody(draft);
    }),
  );
}

/** A named field is a symbol. The fields of a variant are as public as their enum. */
function readFields(
  list: SyntaxNode | undefined,
  owner: Draft,
  build: FactsBuilder,
  isInPublicEnum = false,
): void {
  for (const [position, type] of list?.fields("type").entries() ?? [])
    owner.add(build.declare(fieldName(position), "variable", build.read(type)));

  if (list?.type === "field_declaration_list" && list.parent) readFormatAttributes(list.parent, owner, build);
  for (const field of list?.children ?? []) {
    if (field.type !== "field_declaration") continue;
    const draft = owner.add(build.declare(fieldName(nameOf(field.field("name"))), "variable"));
    publishItem(field, draft, "property", build, { isExported: isInPublicEnum || isPublic(field) });
    draft.values.push(build.within(draft, () => build.read(field.field("type"))));
  }
}
