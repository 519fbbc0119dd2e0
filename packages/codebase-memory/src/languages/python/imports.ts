import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { introduce } from "./binding.js";

export const importReaders: Readers = {
  import_statement(node, build) {
    for (const { name, alias, nameNode } of importedNames(node, build)) {
      markModule(nameNode, build);
      const module = build.import(name, node);
      const [top = name] = name.split(".");
      // `import a.b` binds `a`.
      if (alias !== undefined || top === name) bind(alias ?? name, module, node, build);
      else bind(top, build.import(top, node, { isTentative: true }), node, build);
    }
  },

  import_from_statement(node, build) {
    const from = dotted(node.field("module_name"));
    markModule(node.field("module_name"), build);
    const module = build.import(from, node);
    // A later wildcard overrides an earlier one, so it is searched first.
    if (node.has("wildcard_import")) build.module.bases.unshift(module);

    for (const { name, alias = name, nameNode } of importedNames(node, build)) {
      build.import(from.endsWith(".") ? from + name : `${from}.${name}`, node, { isTentative: true });
      bind(alias, build.use("import", member(module, name), nameNode), node, build);
    }
  },

  future_import_statement(node, build) {
    for (const name of node.children) markModule(name, build);
  },
};

function importedNames(node: SyntaxNode, build: FactsBuilder) {
  return node.fields("name").map((part) => {
    const [nameNode = part, alias] = [part.field("name"), part.field("alias")];
    build.local(alias);
    return { name: dotted(nameNode), alias: alias?.text, nameNode };
  });
}

/** The parts of a module's path mean no symbol. */
function markModule(path: SyntaxNode | undefined, build: FactsBuilder): void {
  for (const part of (path?.child("dotted_name") ?? path)?.children ?? []) build.local(part);
}

function dotted(node: SyntaxNode | undefined): string {
  return node?.text.replace(/[\s\\]/g, "") ?? "";
}

function bind(name: string, target: Term, statement: SyntaxNode, build: FactsBuilder): void {
  introduce(build.declare(name, "alias", target), statement.end, build);
}
