import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { member, omit, pick, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { reexports } from "../labelled/symbols.js";
import { childrenOf, select } from "../outline/select.js";
import { folderOf, joinPath } from "../paths.js";

export const libraryReaders: Readers = {
  library_name() {},

  import_specification(node, build) {
    const library = readLibrary(node, build);
    const prefix = node.child("identifier");
    if (!prefix) return void build.module.bases.push(library);

    // The library's parts use the prefix too, and several imports may share one.
    build.local(prefix);
    const imports = build.declare("", "object");
    imports.add(build.declare(prefix.text, "alias", library));
    build.module.bases.push(imports);
    build.moduleScope.bind(prefix.text, library, "both");
  },
  library_export(node, build) {
    reexports(build).bases.push(readLibrary(node, build));
  },

  part_directive(node, build) {
    build.import(uriIn(node), node);
  },
  part_of_directive(node, build) {
    // An old part names its library instead of giving its path. By convention the name is that of a file beside it.
    const name = node.child("dotted_identifier_list")?.children.at(-1)?.text;
    const uri = name ? `${name}.dart` : uriIn(node);
    const inPackage = /^package:[^/]+(\/.*)/.exec(uri)?.[1];
    build.packageName = inPackage
      ? build.path.replace(/(?<=(^|\/)lib)\/.*/, inPackage)
      : joinPath(folderOf(build.path), uri);
  },
};

function uriIn(node: SyntaxNode): string {
  return select(node, "configurable_uri/uri|uri")?.text.replace(/^r?["']|["']$/g, "") ?? "";
}

/** The names that an import or an export takes, after `show` and `hide`. */
function readLibrary(node: SyntaxNode, build: FactsBuilder): Term {
  const library = build.import(uriIn(node), node);
  for (const other of childrenOf(node.child("configurable_uri"), "configuration_uri"))
    build.import(uriIn(other), other);

  return childrenOf(node, "combinator").reduce((names: Term, combinator) => {
    for (const name of combinator.children) build.use("import", member(library, name.text), name);
    const holder = build.declare("", "object");
    holder.bases.push(names);
    return (combinator.has("show") ? pick : omit)(
      holder,
      combinator.children.map(({ text }) => text),
    );
  }, library);
}
