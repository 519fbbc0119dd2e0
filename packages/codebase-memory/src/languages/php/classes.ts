import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import {
  EXTERNAL,
  UNKNOWN,
  instance,
  member,
  self,
  tuple,
  type Draft,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { declareTemplates, documentedType, splitGeneric, tagsAbove, type Tag } from "./docblocks.js";
import { shareUserModel } from "./laravel.js";
import { declareProperties, publish } from "./members.js";
import { classNamed, inNamespace, withContext, type EnclosingClass } from "./names.js";

const declaration =
  (kind: SymbolKind): Reader =>
  (node, build) => {
    const nameNode = node.field("name");
    const draft = build.share(build.declare(inNamespace(nameNode?.text ?? "", build), "class"));
    publish(draft, kind, { node, nameNode, body: node.field("body"), qualifier: "" }, build);
    readClass(draft, node, build);
  };

export const classReaders: Readers = {
  class_declaration: declaration("class"),
  trait_declaration: declaration("class"),
  interface_declaration: declaration("interface"),
  enum_declaration: declaration("enum"),

  anonymous_class(node, build) {
    build.read(node.child("arguments"));
    return readClass(build.declare("", "class"), node, build);
  },
  // Traits are read together with the class's other supertypes.
  use_declaration: () => {},
};

function readClass(draft: Draft, node: SyntaxNode, build: FactsBuilder): Draft {
  const body = node.field("body");
  const tags = tagsAbove(node);
  const supertype = (name: SyntaxNode) => build.use("supertype", classNamed(name.text, build), name);

  build.within(draft, () => {
    build.read(node.field("attributes"));
    const { own, templates } = declareTemplates(tags, build);
    draft.typeParameters.push(...own);
    const extended = node.child("base_clause")?.children ?? [];
    const names = [...extended, ...(node.child("class_interface_clause")?.children ?? [])];
    const supertypes = names.map(supertype);
    if (draft.symbol) shareUserModel(draft, supertypes, build);

    const type: EnclosingClass = {
      draft,
      parent: (extended.length > 0 && supertypes[0]) || UNKNOWN,
      undeclared: build.declare("", "object"),
      properties: declareProperties(draft, body, build),
    };
    withContext(build, { type, templates }, () => {
      // A trait's methods hide the parent's.
      for (const use of body?.children.filter((each) => each.type === "use_declaration") ?? []) {
        const traits = use.children.filter((each) => each.type !== "use_list").map(supertype);
        draft.bases.push(...traits.map((trait) => instance(trait)));
        for (const rule of use.child("use_list")?.children ?? []) readTraitRule(rule, draft, traits, build);
      }
      draft.bases.push(
        ...supertypes.map((each, at) => instance(each, typeArguments(names[at], tags, build))),
      );
      if (node.type === "enum_declaration") addEnumMethods(draft, build);
      build.readInside(body);
      addDocumentedMembers(type, tags, build);
    });
    if (type.undeclared.members.length > 0) draft.bases.push(type.undeclared);
  });
  return draft;
}

/** Reads `A::f insteadof B`, `A::f as g` or `f as g`. */
function readTraitRule(rule: SyntaxNode, type: Draft, traits: readonly Term[], build: FactsBuilder): void {
  const [subject, ...rest] = rule.children;
  const [traitName, methodName = subject] = subject?.children ?? [];
  const alias = rule.type === "use_as_clause" ? rest.find((each) => each.type === "name") : methodName;
  if (!alias || !methodName) return;

  const draft = type.add(build.declare(methodKey(alias.text), "alias"));
  for (const trait of traitName ? [classNamed(traitName.text, build)] : traits)
    draft.values.push(member(trait, methodKey(methodName.text)));
}

/** The type arguments that `@extends Base<A>` or `@implements Base<A>` gives. */
function typeArguments(supertype: SyntaxNode | undefined, tags: readonly Tag[], build: FactsBuilder): Term[] {
  const lastPart = (name = "") => name.slice(name.lastIndexOf("\\") + 1);
  const written = tags
    .filter(({ name }) => /^(template-)?(extends|implements)$/.test(name))
    .map(({ type }) => splitGeneric(type, build))
    .find(({ name }) => lastPart(name) === lastPart(supertype?.text));
  return written?.args ?? [];
}

function addEnumMethods(type: Draft, build: FactsBuilder): void {
  addImplicitMethod(type, "from", self(type), build);
  addImplicitMethod(type, "tryFrom", self(type), build);
  addImplicitMethod(type, "cases", tuple([self(type)]), build);
  type.bases.push(EXTERNAL);
}

/** Adds the members that the docblock says `__get` and `__call` provide. */
function addDocumentedMembers(
  { draft, undeclared }: EnclosingClass,
  tags: readonly Tag[],
  build: FactsBuilder,
): void {
  for (const { name, type, rest } of tags) {
    if (name === "mixin") undeclared.bases.push(documentedType(type, build));
    if (name === "property" || name === "property-read") {
      const key = /^\$\w+/.exec(rest)?.[0];
      if (key) undeclared.add(build.declare(key, "variable", documentedType(type, build)));
    }
    const [, returns = type, method] = (name === "method" && /^(?:([^(]+) )?(\w+)\(/.exec(rest)) || [];
    if (method) addImplicitMethod(undeclared, method, documentedType(returns, build), build);
  }
  if (undeclared.members.length === 0) draft.bases.push(...undeclared.bases);
}

function addImplicitMethod(owner: Draft, name: string, returns: Term, build: FactsBuilder): void {
  const method = owner.add(build.declare(methodKey(name), "function"));
  method.signatures.push({ typeParameters: [], parameters: [], returns });
}
