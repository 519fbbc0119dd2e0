import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { UNKNOWN, builtinOf, instance, valueOf, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { shareExtension } from "../labelled/extensions.js";
import {
  CONSTRUCTOR,
  ownInstance,
  readLabelledFunction,
  type LabelledParameter,
} from "../labelled/functions.js";
import { declareAt } from "../labelled/symbols.js";
import { acceptArgument } from "../named-arguments.js";
import { readType } from "../nominal/declarations.js";
import { bindReceiver, typeKey } from "../nominal/names.js";
import { childrenOf } from "../outline/select.js";
import { extensionName } from "./modules.js";
import { hasModifier, introduce, isMember, isPrivate } from "./placing.js";
import { isType, lastName, readConstraints, readTypeName, readTypeParameters } from "./types.js";
import { typeArguments, typeIn } from "./types.js";

/** The system's types that are mostly used through their subtypes, so that a receiver is seldom known to be one. */
const BASE_TYPES = /^(View|(UI|NS)(View|ViewController|Responder|Control)|NSObject|Error|Publisher|Shape)$/;

export const classReaders: Readers = {
  class_declaration: (node, build) => (node.has("extension") ? readExtension : readClass)(node, build),
  protocol_declaration: readClass,
  typealias_declaration: readAlias,
  associatedtype_declaration: readAlias,

  enum_entry(node, build) {
    const type = ownInstance(build.container);
    for (const name of node.fields("name")) {
      const draft = build.container.add(declareAt(name, name.text, "variable", build));
      draft.values.push(type);
      draft.isStatic = true;
      const payload = name.next?.type === "enum_type_parameters" ? name.next : undefined;
      if (!payload) continue;
      const maker = build.container.add(declareAt(name, methodKey(name.text), "function", build));
      readLabelledFunction(maker, build, () => ({
        parameters: readPayload(payload, build),
        returns: type,
        isGeneric: true,
      }));
    }
  },
};

function readPayload(payload: SyntaxNode, build: FactsBuilder): LabelledParameter[] {
  return payload.children.filter(isType).map((type) => {
    const name = type.previous?.type === ":" ? type.previous.previous : undefined;
    build.local(name);
    const isOptional = type.next?.type === "=" || undefined;
    const label = { name: name?.text, isPositional: true, isClosure: true, isOptional } as const;
    return { name: undefined, type: build.read(type), label };
  });
}

function declareType(node: SyntaxNode, role: "class" | "typeAlias", build: FactsBuilder): Draft {
  const name = node.child("type_identifier");
  const draft = introduce(declareAt(name, name?.text ?? "", role, build), node, build);
  if (isMember(node)) build.container.add(build.declare(typeKey(draft.name), "alias", draft));
  return draft;
}

function readAlias(node: SyntaxNode, build: FactsBuilder): void {
  const draft = declareType(node, "typeAlias", build);
  readType(draft, build, {
    header() {
      draft.typeParameters.push(...readTypeParameters(node, build));
      draft.values.push(build.read(typeIn(node)));
    },
    body() {},
  });
}

function readClass(node: SyntaxNode, build: FactsBuilder): void {
  const draft = declareType(node, "class", build);
  const body = node.field("body");
  if (hasModifier(node, /^@(main|UIApplicationMain|NSApplicationMain)$/)) build.isEntryPoint = true;
  readType(draft, build, {
    header() {
      const parameters = readTypeParameters(node, build);
      draft.typeParameters.push(...parameters);
      for (const each of parameters) draft.add(build.declare(typeKey(each.name), "alias", each));
      build.scope.bind(typeKey("Self"), draft);
      build.read(node.child("modifiers"));
      draft.bases.push(...readSupertypes(node, build));
    },
    body: () => build.readInside(body),
  });
  if (node.has("struct") && !draft.member(CONSTRUCTOR)) addMemberwiseInitializer(draft, body, build);
  if (node.has("enum") && !draft.member("allCases"))
    draft.add(build.declare("allCases", "variable", builtinOf("Array", instance(draft))));
}

function readSupertypes(node: SyntaxNode, build: FactsBuilder): Term[] {
  return childrenOf(node, "inheritance_specifier").map((each) => {
    const type = each.child("user_type");
    if (!type) return build.read(typeIn(each));
    return instance(
      build.use("supertype", readTypeName(type, build), lastName(type)),
      typeArguments(type, build),
    );
  });
}

/** A struct without an initialiser takes its stored properties as arguments. */
function addMemberwiseInitializer(type: Draft, body: SyntaxNode | undefined, build: FactsBuilder): void {
  const stored = childrenOf(body, "property_declaration").filter(
    (node) =>
      !node.has("computed_property") && !(node.has("=") && node.child("value_binding_pattern")?.has("let")),
  );
  const parameters = stored.flatMap((node) =>
    childrenOf(node, "pattern").flatMap(({ text: name }): LabelledParameter[] => {
      const field = type.member(name);
      if (!field || field.isStatic) return [];
      acceptArgument(type, name, field, build);
      const written = node.child("type_annotation")?.text ?? "?";
      const isOptional =
        node.has("=") || /[?!]$/.test(written) || hasModifier(node, /^@(?!Binding|ViewBuilder)/);
      const isClosure = written.includes("->") || hasModifier(node, /^@ViewBuilder/);
      const label = { name, isOptional: isOptional || undefined, isClosure: isClosure || undefined };
      return [{ name: undefined, type: valueOf(field), label }];
    }),
  );
  const initializer = type.add(build.declare(CONSTRUCTOR, "function"));
  readLabelledFunction(initializer, build, () => ({ parameters, returns: ownInstance(type) }));
}

/** The members go into an object that the extended type searches before its supertypes. */
function readExtension(node: SyntaxNode, build: FactsBuilder): void {
  const written = typeIn(node);
  if (!written) return build.readInside(node);
  const name = written.type === "array_type" ? "Array" : lastName(written).text;
  const extension = build.share(build.declare(extensionName(name), "object"));

  build.within(extension, () =>
    build.inScope("block", () => {
      const constraints = new Map(readConstraints(node, build));
      const element = build.declare("Element", "typeParameter", constraints.get("Element"));
      element.position = 0;
      const isCollection = /^(Array|Set|Collection|Sequence)$/.test(written.text);
      if (isCollection) build.scope.bind(typeKey("Element"), element);

      const type =
        written.type === "user_type"
          ? build.use("type", readTypeName(written, build), lastName(written))
          : UNKNOWN;
      const args = isCollection ? [instance(element)] : typeArguments(written, build);
      const receiver = type === UNKNOWN ? build.read(written) : instance(type, args);
      const part = build.declare("", "object");
      extension.values.push(receiver);
      extension.bases.push(part, ...readSupertypes(node, build));
      build.scope.bind(typeKey("Self"), type);
      bindReceiver(constraints.get("Self") ?? UNKNOWN, build);

      build.within(part, () =>
        build.inScope("block", () => {
          bindReceiver(receiver, build);
          for (const each of node.field("body")?.children ?? []) {
            const before = part.members.length;
            build.read(each);
            for (const draft of part.members.slice(before).filter(canExtend)) {
              // A protocol's requirement has the same name in every type that conforms.
              const needsKnownReceiver =
                node.has("inheritance_specifier") || (draft.role !== "function" && !BASE_TYPES.test(name));
              const isHidden = isPrivate(node) || isPrivate(each);
              shareExtension(draft, receiver, build, {
                needsKnownReceiver,
                isBaseType: BASE_TYPES.test(name),
                isPrivate: isHidden,
              });
              // Another file can have a private member of the same name.
              if (isHidden && draft.name !== CONSTRUCTOR)
                part.members = part.members.filter((other) => other !== draft);
            }
          }
        }),
      );
    }),
  );
}

/** Only its labels tell an initialiser from those that a dependency's type has already. */
function canExtend({ name, role, symbol, signatures }: Draft): boolean {
  if (name === CONSTRUCTOR) return signatures[0]?.labels?.some((label) => label.name) ?? false;
  return symbol !== undefined && (role === "function" || role === "variable");
}
