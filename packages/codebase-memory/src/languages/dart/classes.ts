import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { builtinOf, instance, member, self, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { shareExtension } from "../labelled/extensions.js";
import { CONSTRUCTOR, functionType } from "../labelled/functions.js";
import { declareAt } from "../labelled/symbols.js";
import { readType } from "../nominal/declarations.js";
import { bindReceiver } from "../nominal/names.js";
import { childrenOf, select } from "../outline/select.js";
import { construction, readInvocation } from "./calls.js";
import { readParameters } from "./parameters.js";
import { readNamedType, readTypeParameters, typeIn, typesIn } from "./types.js";

export const classReaders: Readers = {
  class_definition: (node, build) => readClass(node.child("mixin_application_class") ?? node, build),
  mixin_declaration: readClass,
  enum_declaration: readClass,
  extension_type_declaration: readClass,

  enum_constant(node, build) {
    const type = build.container;
    const [name, constructor] = childrenOf(node, "identifier");
    const draft = type.add(declareAt(name, name?.text ?? "", "variable", build));
    draft.values.push(instance(type));
    const callee = constructor
      ? { readings: [{ callee: member(type, constructor.text), isOverloaded: true }], at: constructor }
      : construction(type);
    build.within(draft, () =>
      readInvocation({ ...callee, type }, node.child("argument_part") ?? node, build),
    );
  },

  type_alias(node, build) {
    const names = childrenOf(node, "type_identifier");
    const name = node.has("=") ? names[0] : names.at(-1);
    const draft = build.module.add(declareAt(name, name?.text ?? "", "typeAlias", build));
    readType(draft, build, {
      header() {
        draft.typeParameters.push(...readTypeParameters(node, build));
        const type = build.read(typesIn(node).find(({ index }) => index !== name?.index));
        const parameters = readParameters(node, build).map((each) => each.type);
        draft.values.push(node.has("=") ? type : functionType(parameters, type, build));
      },
      body() {},
    });
  },

  extension_declaration(node, build) {
    const name = node.field("name");
    const draft = declareAt(name, name?.text ?? "", "class", build);
    if (name) build.module.add(draft);
    build.within(draft, () =>
      build.inScope("block", () => {
        readTypeParameters(node, build);
        const receiver = build.read(typeIn(node));
        // `this` is the receiver, but a name without it first means one of the extension's own members.
        bindReceiver(receiver, build, "self");
        build.inScope("block", () => {
          bindReceiver(draft, build);
          build.readInside(node.field("body"));
        });
        const isPrivate = !name || name.text.startsWith("_");
        for (const each of draft.members)
          if (!each.isStatic) shareExtension(each, receiver, build, { isPrivate });
      }),
    );
  },
};

function readClass(node: SyntaxNode, build: FactsBuilder): void {
  const name = select(node, "name|identifier");
  const draft = build.module.add(declareAt(name, name?.text ?? "", "class", build));
  readType(draft, build, {
    header() {
      draft.typeParameters.push(...readTypeParameters(node, build));
      build.readAll(childrenOf(node, "annotation"));
      draft.bases.push(...readSupertypes(node, build));
      bindReceiver(self(draft), build, "self");
      addGivenMembers(node, draft, build);
    },
    body: () => build.readInside(select(node, "body|class_body")),
  });
  // A constructor is not inherited.
  if (!draft.member(CONSTRUCTOR)) draft.add(build.declare(CONSTRUCTOR, "function"));
}

/** The last mixin is searched first, then the superclass, and then the interfaces. */
function readSupertypes(node: SyntaxNode, build: FactsBuilder): Term[] {
  const parent = select(node, "superclass|mixin_application") ?? node;
  const interfaces = node.child("interfaces") ?? parent.child("interfaces");
  return [...typesIn(parent.child("mixins")).reverse(), ...typesIn(parent), ...typesIn(interfaces)].map(
    (type) => readNamedType(type, "supertype", build),
  );
}

function addGivenMembers(node: SyntaxNode, type: Draft, build: FactsBuilder): void {
  if (node.has("enum")) type.add(build.declare("values", "variable", builtinOf("List", instance(type))));
  const wrapped = node.field("representation");
  if (wrapped)
    type.add(build.declare(wrapped.field("name")?.text ?? "", "variable", build.read(typeIn(wrapped))));
}
