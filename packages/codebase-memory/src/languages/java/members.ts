import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { builtinOf, type Draft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { introduce, makeCallable, readFunction, type Parameter } from "../nominal/declarations.js";
import { arrayOf, readTypeParameters } from "./types.js";

export const memberReaders: Readers = {
  method_declaration: readMethod,
  annotation_type_element_declaration: readMethod,
  constructor_declaration: readMethod,
  compact_constructor_declaration: readMethod,
  field_declaration: readFields,
  constant_declaration: readFields,
};

/** The members of an interface are public without a modifier. */
export function isExported(node: SyntaxNode): boolean {
  const isImplicit = node.parent?.type === "interface_body" && !hasModifier(node, "private");
  return isImplicit || hasModifier(node, "public") || hasModifier(node, "protected");
}

export function hasModifier(node: SyntaxNode, modifier: string): boolean {
  return node.child("modifiers")?.has(modifier) ?? false;
}

function readMethod(node: SyntaxNode, build: FactsBuilder): void {
  const [nameNode, body, type] = [node.field("name"), node.field("body"), node.field("type")];
  const name = type ? (nameNode?.text ?? "") : "constructor";
  const draft = introduce(build.declare(type ? methodKey(name) : name, "function"), build);
  build.publish(draft, "method", { node, nameNode, body, isExported: isExported(node) }, name);
  draft.isDefault = hasModifier(node, "default");
  if (name === "main" && hasModifier(node, "static")) build.isEntryPoint = true;

  const readHead = () => {
    const typeParameters = readTypeParameters(node, build);
    build.read(node.child("modifiers"));
    build.read(node.child("throws"));
    const parameters = readParameters(node.field("parameters"), build);
    for (const each of node.field("parameters")?.children ?? []) build.local(parameterName(each));
    return { typeParameters, parameters, returns: build.read(type) };
  };
  readFunction(draft, build, readHead, () => {
    build.readInside(body);
    // An annotation's element can have a default value.
    build.read(node.field("value"));
  });
}

export function readParameters(list: SyntaxNode | undefined, build: FactsBuilder): Parameter[] {
  return (list?.children ?? []).flatMap((node): Parameter[] => {
    build.read(node.child("modifiers"));
    if (node.type === "formal_parameter") {
      const type = arrayOf(build.read(node.field("type")), node.field("dimensions"));
      return [{ name: node.field("name")?.text, type }];
    }
    const type = build.read(node.children.find((each) => each.type !== "modifiers"));
    if (node.type !== "spread_parameter") return [];
    return [{ name: parameterName(node)?.text, type, rest: builtinOf("Array", type) }];
  });
}

export function parameterName(parameter: SyntaxNode): SyntaxNode | undefined {
  return (parameter.child("variable_declarator") ?? parameter).field("name");
}

function readFields(node: SyntaxNode, build: FactsBuilder): void {
  const isFixed = hasModifier(node, "static") && hasModifier(node, "final");
  const kind = isFixed || node.type === "constant_declaration" ? "constant" : "property";

  for (const declarator of node.fields("declarator")) {
    const [nameNode, value] = [declarator.field("name"), declarator.field("value")];
    const draft = introduce(build.declare(nameNode?.text ?? "", "variable"), build);
    build.publish(draft, kind, { node, nameNode, body: value, isExported: isExported(node) });
    build.within(draft, () => {
      build.read(node.child("modifiers"));
      const type = arrayOf(build.read(node.field("type")), declarator.field("dimensions"));
      draft.values.push(type);
      build.read(value, type);
    });
  }
}

/** An interface with one abstract method can be written as a lambda. */
export function markFunctional(type: Draft, body: SyntaxNode | undefined, build: FactsBuilder): void {
  const [only, ...more] =
    body?.children.filter((each) => each.type === "method_declaration" && !each.field("body")) ?? [];
  const method = more.length === 0 ? type.member(methodKey(only?.field("name")?.text ?? "")) : undefined;
  if (method) makeCallable(type, method, build);
}
