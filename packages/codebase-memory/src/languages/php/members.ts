import type { FactsBuilder, Readers, SymbolOptions } from "../../facts/builder.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { UNKNOWN, first, instance, member, valueOf, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { tagsAbove, variableTypes } from "./docblocks.js";
import { contextOf, inNamespace, sharedName } from "./names.js";

export const memberReaders: Readers = {
  property_declaration(node, build) {
    const documented = variableTypes(tagsAbove(node), ["var"], build);
    for (const element of node.children.filter((each) => each.type === "property_element")) {
      const [nameNode, value] = [element.field("name"), element.field("default_value")];
      const hooks = node.child("property_hook_list");
      const draft = publishProperty({ node, nameNode, body: value ?? hooks }, build);
      if (!draft) continue;

      build.within(draft, () => {
        build.read(node.field("attributes"));
        const described = documented.get(draft.name) ?? documented.get("") ?? UNKNOWN;
        setType(draft, described, build.read(node.field("type")));
        draft.assign(build.read(value));
        build.read(hooks);
      });
    }
  },

  const_declaration(node, build) {
    const owner = node.parent?.type.endsWith("declaration_list") ? contextOf(build).type?.draft : undefined;
    for (const element of node.children.filter((each) => each.type === "const_element")) {
      const [nameNode, value] = element.children;
      const name = nameNode?.text ?? "";
      const draft = owner
        ? owner.add(build.declare(name, "variable"))
        : build.share(build.declare(sharedName("const", inNamespace(name, build)), "variable"));
      publish(draft, "constant", { node, nameNode, body: value }, build);
      draft.assign(build.within(draft, () => build.read(value)));
    }
  },

  enum_case(node, build) {
    const [nameNode, { container }] = [node.field("name"), build];
    const draft = container.add(build.declare(nameNode?.text ?? "", "variable", instance(container)));
    publish(draft, "constant", { node, nameNode, body: node.field("value") }, build);
    build.within(draft, () => build.read(node.field("value")));
  },
};

/** Makes a symbol under the short name, with a signature that leaves out the attributes. */
export function publish(
  draft: Draft,
  kind: SymbolKind,
  options: Omit<SymbolOptions, "isExported">,
  build: FactsBuilder,
  name = options.nameNode?.text.replace(/^&?\$/, "") ?? "",
): void {
  const { node, qualifier } = options;
  const isExported = !/^private$/i.test(node.child("visibility_modifier")?.text ?? "");
  const symbol = build.publish(draft, kind, { ...options, isExported }, name);
  symbol.header.start = node.field("attributes")?.end ?? node.start;
  // Functions, classes and promoted parameters are not local, even when they are declared inside a function.
  if (qualifier !== undefined) Object.assign(symbol, { isLocal: false, isExported });
}

/** Declares a class's properties first, because a method may assign to one that is written below it. */
export function declareProperties(
  type: Draft,
  body: SyntaxNode | undefined,
  build: FactsBuilder,
): Map<string, Draft> {
  const elements = (body?.children ?? []).flatMap((node) =>
    node.type === "property_declaration" ? node.children : (node.field("parameters")?.children ?? []),
  );
  const names = elements
    .filter((each) => each.type === "property_element" || each.type === "property_promotion_parameter")
    .map(variableNameOf);
  return new Map(names.map((name) => [name, type.add(build.declare(name, "variable"))]));
}

export function publishProperty(
  options: Omit<SymbolOptions, "isExported">,
  build: FactsBuilder,
): Draft | undefined {
  const draft = contextOf(build).type?.properties.get(options.nameNode?.text.replace("&", "") ?? "");
  if (draft) publish(draft, "property", options, build);
  return draft;
}

/** The docblock's type is preferred, because it can be more precise than the declared type. */
export function setType(property: Draft, documented: Term, declared: Term): void {
  if (documented !== UNKNOWN || declared !== UNKNOWN) property.assign(first(documented, declared), true);
}

/** Records the value that `$this->name = value` stores. */
export function assignProperty(name: string, value: Term, build: FactsBuilder): void {
  const { type } = contextOf(build);
  if (!type) return;
  const { properties, undeclared } = type;
  const draft =
    properties.get(name) ?? undeclared.member(name) ?? undeclared.add(build.declare(name, "variable"));
  draft.assign(value);
}

/** Records a use of the property that `name` spells without its `$`, and returns its value. */
export function useProperty(owner: Term, name: SyntaxNode, build: FactsBuilder): Term {
  const isDestructured = /^(list_literal|unset_statement)$/.test(name.parent?.parent?.type ?? "");
  return valueOf(build.use(isDestructured ? "write" : "read", member(owner, `$${name.text}`), name));
}

export function variableNameOf(declaration: SyntaxNode): string {
  return declaration.field("name")?.text.replace("&", "") ?? "";
}

/** Reads `define("NAME", value)`. */
export function readDefine(
  name: string,
  node: SyntaxNode,
  parts: readonly SyntaxNode[],
  build: FactsBuilder,
): void {
  const [nameNode, value] = parts;
  const draft = build.share(build.declare(sharedName("const", name), "variable"));
  const extent = [node.parent?.type === "expression_statement" ? node.parent : node];
  const shortName = name.slice(name.lastIndexOf("\\") + 1);
  publish(draft, "constant", { node, nameNode, body: value, extent, qualifier: "" }, build, shortName);
  draft.assign(build.read(value));
}
