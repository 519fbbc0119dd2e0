import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { first, member } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readTypeName } from "./types.js";

/** This member of the global namespace has, as its bases, the namespaces that `global using` imports. */
const GLOBAL_USINGS = "_usings_";

export const namespaceReaders: Readers = {
  namespace_declaration: (node, build) => build.readInside(node.field("body")),
  file_scoped_namespace_declaration() {},
  global_statement(node, build) {
    build.isEntryPoint = true;
    build.readInside(node);
  },

  using_directive(node, build) {
    const [alias, target] = [node.field("name"), node.children.at(-1)];
    if (!target) return;
    const name = target.text.replace("global::", "");
    const isType = alias !== undefined || node.has("static");
    const namespace = build.import(name, node, { isTentative: isType });
    const meaning = isType
      ? first(build.use("import", readTypeName(target, build), target), namespace)
      : namespace;

    if (alias) build.scope.bind(alias.text, meaning, "both");
    else if (!node.has("global")) build.module.bases.push(meaning);
    else
      (
        build.module.member(GLOBAL_USINGS) ?? build.module.add(build.declare(GLOBAL_USINGS, "object"))
      ).bases.push(meaning);
  },
};

/** A file belongs to the first namespace in which it declares types. It also sees the enclosing namespaces. */
export function enterNamespace(root: SyntaxNode, build: FactsBuilder): void {
  const parts = firstNamespaceIn(root);
  build.packageName = parts.join(".");

  const around = parts.map((_, depth) => parts.slice(0, depth).join(".") || "global").reverse();
  const global = build.import("global", root, { isTentative: true });
  build.module.bases.push(
    ...around.map((name) => build.import(name, root, { isTentative: true })),
    member(global, GLOBAL_USINGS),
  );
}

function firstNamespaceIn(node: SyntaxNode | undefined): string[] {
  const declarations =
    node?.children.flatMap((each) => (each.type.startsWith("preproc_") ? each.children : [each])) ?? [];
  const found = declarations.find(({ type }) => type.endsWith("_declaration"));
  if (!found?.type.includes("namespace")) return [];
  return [...(found.field("name")?.text.split(".") ?? []), ...firstNamespaceIn(found.field("body"))];
}
