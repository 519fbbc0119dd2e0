import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { UNKNOWN, builtinOf, instance, self, union, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { shareExtension } from "../labelled/extensions.js";
import {
  CONSTRUCTOR,
  ownInstance,
  readLabelledFunction,
  type LabelledParameter,
} from "../labelled/functions.js";
import { declareAt, place } from "../labelled/symbols.js";
import { acceptArgument } from "../named-arguments.js";
import { typeKey } from "../nominal/names.js";
import { childrenOf } from "../outline/select.js";
import { readCreation } from "./calls.js";
import { bindParameters, isImplicit, isMember, readParameter } from "./members.js";
import { CASE_APPLY } from "./names.js";
import { enterPackage, inherit, openScope } from "./packages.js";
import { readTypeParameters, readTypeParts } from "./types.js";

export const classReaders: Readers = {
  class_definition: readClass,
  trait_definition: readClass,
  enum_definition: readClass,
  full_enum_case: readClass,
  object_definition: (node, build) =>
    readTemplate(
      node,
      declare(node, "class", (name) => name, build),
      build,
    ),

  /** A file with nothing else belongs to the package that the object adds to. */
  package_object(node, build) {
    const draft = declareAt(node.field("name"), node.field("name")?.text ?? "", "class", build);
    const isAlone = node.parent?.children.every(({ type }) => /^(package_|import_)/.test(type));
    if (isAlone) enterPackage(node, build);
    else build.module.add(draft);
    readTemplate(node, draft, build);
    if (!isAlone) return;
    for (const each of draft.members) build.module.add(each);
    inherit(build.module, draft.bases, build);
  },

  simple_enum_case(node, build) {
    const owner = build.container;
    const draft = declare(node, "variable", (name) => name, build);
    draft.values.push(instance(owner));
    build.within(draft, () => build.read(node.field("extend")?.field("arguments")));
  },

  type_definition(node, build) {
    // Outside its own file, an opaque type has only its extensions.
    const isOpaque = node.has("opaque_modifier");
    const draft = declare(node, isOpaque ? "class" : "typeAlias", typeKey, build);
    build.within(draft, () =>
      build.inScope("block", () => {
        draft.typeParameters.push(...readTypeParameters(node, build));
        const [value, bound] = [node.field("type"), node.child("upper_bound")?.field("type")].map(
          (each) => each && build.read(each),
        );
        if (!isOpaque) draft.values.push(value ?? bound ?? UNKNOWN);
        else if (bound) draft.bases.push(bound);
      }),
    );
  },

  given_definition(node, build) {
    const name = node.field("name");
    const draft = place(declareAt(name, name?.text ?? "", "variable", build), isMember(node), build);
    build.within(draft, () =>
      build.inScope("block", () => {
        readTypeParameters(node, build);
        bindParameters(childrenOf(node, "parameters"), build);
        const types = build.readAll(node.fields("return_type"));
        const body = node.field("body");
        if (body?.type.endsWith("template_body")) readAnonymous(body, types, build);
        else build.read(body, types[0]);
        draft.values.push(...types);
      }),
    );
  },

  instance_expression(node, build) {
    const [written] = node.children;
    const body = node.child("template_body");
    const types =
      written?.type === "compound_type"
        ? written.children
        : written && written.index !== body?.index
          ? [written]
          : [];
    const bases = types.map((type, at) =>
      at === 0 ? readCreation(type, node, "call", build) : build.read(type),
    );
    return body ? readAnonymous(body, bases.reverse(), build) : union(bases);
  },
};

function declare(
  node: SyntaxNode,
  role: Draft["role"],
  keyOf: (name: string) => string,
  build: FactsBuilder,
): Draft {
  const name = node.field("name");
  return place(declareAt(name, keyOf(name?.text ?? ""), role, build), isMember(node), build);
}

/** Reads the body of a class that has no name, and returns its instance. */
function readAnonymous(body: SyntaxNode, bases: readonly Term[], build: FactsBuilder): Term {
  const draft = build.declare("", "class");
  draft.bases.push(...bases);
  build.within(draft, () => build.inScope("block", () => readBody(body, draft, build)));
  return self(draft);
}

function readClass(node: SyntaxNode, build: FactsBuilder): void {
  const owner = build.container;
  const draft = declare(node, "class", typeKey, build);
  const name = node.field("name")?.text ?? "";
  if (node.type === "full_enum_case" && !node.field("extend")) draft.bases.push(instance(owner));
  if (node.type === "enum_definition") {
    // An enum is also the object that holds its cases.
    place(build.declare(name, "alias", draft), isMember(node), build);
    draft.add(build.declare("values", "variable", builtinOf("Array", instance(draft))));
  }
  readTemplate(node, draft, build);

  const receiver = draft.members.find((each) => each.name === CONSTRUCTOR)?.signatures[0]?.parameters[0];
  if (!receiver || !/\bimplicit\b/.test(node.child("modifiers")?.text ?? "")) return;
  for (const each of draft.members)
    if (each.symbol?.isExported && each.name !== CONSTRUCTOR && each.role === "function")
      shareExtension(each, receiver, build);
}

function readTemplate(node: SyntaxNode, draft: Draft, build: FactsBuilder): void {
  build.within(draft, () =>
    build.inScope("block", () => {
      draft.typeParameters.push(...readTypeParameters(node, build));
      build.readAll([...childrenOf(node, "annotation"), ...childrenOf(node, "derives_clause")]);
      if (!node.type.includes("object")) readPrimaryConstructor(node, draft, build);

      const clause = node.field("extend");
      const types = (clause?.fields("type") ?? []).flatMap((each) =>
        each.type === "compound_type" ? each.children : [each],
      );
      const bases = types.map((written, at) => {
        if (at === 0 && clause?.has("arguments")) return readCreation(written, clause, "supertype", build);
        const { name, type, args } = readTypeParts(written, build);
        return name ? instance(build.use("supertype", type, name), args) : UNKNOWN;
      });
      // The last trait is searched first.
      draft.bases.push(...bases.reverse());
      readBody(node.field("body"), draft, build);
    }),
  );
}

function readBody(body: SyntaxNode | undefined, draft: Draft, build: FactsBuilder): void {
  const selfType = body?.child("self_type");
  const [alias, written] = selfType?.children ?? [];
  const required = written
    ? build.readAll(written.type === "compound_type" ? written.children : [written])
    : [];
  for (const type of required) openScope(type, build);
  openScope(self(draft), build);

  const whole = union([self(draft), ...required]);
  for (const name of ["this@self", `this@${draft.symbol?.name}`, alias?.text])
    if (name && name !== "this") build.scope.bind(name, whole);
  build.readAll(body?.children.filter(({ type }) => type !== "self_type"));
}

function readPrimaryConstructor(node: SyntaxNode, type: Draft, build: FactsBuilder): void {
  const isCase = node.has("case") || node.type === "full_enum_case";
  const copy = build.declare(methodKey("copy"), "function");
  const lists = childrenOf(node, "class_parameters").map((list, at) => {
    const parameters = list.children.map((each): LabelledParameter => {
      const parameter = readParameter(each, build);
      const { name = "", rest, type: written } = parameter;
      const isField = (isCase && at === 0) || each.has("val") || each.has("var");
      const field = isField ? declareField(each, rest ?? written, type, build) : undefined;
      if (!field) build.scope.bind(name, rest ?? written);
      for (const callee of [type, copy]) acceptArgument(callee, name, field, build);
      return parameter;
    });
    return isImplicit(list) ? [] : parameters;
  });

  const [parameters = []] = lists;
  const constructor = type.add(build.declare(CONSTRUCTOR, "function"));
  readLabelledFunction(constructor, build, () => ({ parameters, returns: ownInstance(type) }));
  // A call of the constructor is a call of the class.
  constructor.symbol = type.symbol;
  if (!isCase) return;
  const apply = type.add(build.declare(CASE_APPLY, "function"));
  apply.symbol = type.symbol;
  apply.signatures.push(...constructor.signatures);
  const optional = parameters.map((each): LabelledParameter => ({
    ...each,
    label: { ...each.label, isOptional: true },
  }));
  readLabelledFunction(type.add(copy), build, () => ({ parameters: optional, returns: self(type) }));
}

function declareField(node: SyntaxNode, value: Term, owner: Draft, build: FactsBuilder): Draft {
  const nameNode = node.field("name");
  const field = owner.add(build.declare(nameNode?.text ?? "", "variable", value));
  // If a companion's member has the same name, a note's anchor must go on meaning that alone.
  const qualifiedName = `${owner.symbol?.qualifiedName}.${field.name}`;
  if (!build.symbols.some((symbol) => symbol.qualifiedName === qualifiedName)) {
    const isExported =
      (owner.symbol?.isExported ?? false) && !/\bprivate\b/.test(node.child("modifiers")?.text ?? "");
    build.publish(field, "property", { node, nameNode, body: node.child("="), isExported });
  }
  return field;
}
