import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { Scope } from "../../facts/scope.js";
import { first, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { partsOf, reexports } from "../labelled/symbols.js";
import { bindReceiver } from "../nominal/names.js";
import { inPath, keysOf, readQualifier } from "./names.js";

export const packageReaders: Readers = {
  package_clause(node, build) {
    // A file belongs to one package, so the first block is taken for it.
    const isLaterBlock = node.has("template_body") && build.module.members.length > 0;
    if (!isLaterBlock) enterPackage(node, build);
    build.readInside(node.field("body"));
  },

  import_declaration(node, build) {
    const isTopLevel = build.scope === build.moduleScope;
    const holder = isTopLevel ? undefined : build.declare("", "object");
    const sources = readClauses(node, build, (key, meaning) => {
      if (holder) holder.add(build.declare(key, "alias", meaning));
      else build.moduleScope.bind(key, meaning, "both");
    });
    if (!holder) return void build.module.bases.unshift(...sources);
    for (const source of holder.members.length > 0 ? [...sources, holder] : sources) openScope(source, build);
  },

  export_declaration(node, build) {
    const { container } = build;
    const sources = readClauses(node, build, (key, meaning) =>
      container.add(build.declare(key, "alias", meaning)),
    );
    inherit(container, sources, build);
  },
};

/** Makes the members of a value visible until the current block ends. */
export function openScope(source: Term, build: FactsBuilder): void {
  build.scope = new Scope("block", build.scope);
  bindReceiver(source, build);
}

/** Gives a type or the file's package the members of other values. */
export function inherit(owner: Draft, sources: readonly Term[], build: FactsBuilder): void {
  owner.bases.push(...sources);
  if (owner === build.module) reexports(build).bases.push(...sources);
}

/** After `package a` and `package b`, the members of `a` are visible too. */
export function enterPackage(node: SyntaxNode, build: FactsBuilder): void {
  const outer = build.packageName;
  const name = node.field("name");
  for (const part of name?.children ?? []) build.local(part);
  if (outer) build.module.bases.push(build.import(`${outer}.*`, node, { isTentative: true }));
  build.packageName = [outer, name?.text].filter(Boolean).join(".");
}

/** Reads the clauses of an import or an export. Each name goes to `bind`, and the sources of wildcards are returned. */
function readClauses(
  node: SyntaxNode,
  build: FactsBuilder,
  bind: (key: string, meaning: Term) => void,
): Term[] {
  const clauses: SyntaxNode[][] = [[]];
  for (const part of partsOf(node).slice(1)) {
    if (part.type === ",") clauses.push([]);
    else if (part.type !== ".") clauses.at(-1)?.push(part);
  }

  return clauses.flatMap((clause) => {
    const [path, last] = [clause.slice(0, -1), clause.at(-1)];
    readQualifier(path, "import", build);
    return (last?.type === "namespace_selectors" ? last.children : last ? [last] : []).flatMap((selector) => {
      if (selector.type === "namespace_wildcard")
        return selector.text === "given" ? [] : [inPath(path, "*", build, { isImport: true })()];
      const name = selector.field("name") ?? selector;
      const alias = selector.field("alias")?.text ?? name.text;
      if (!name.type.endsWith("identifier") || alias === "_" || path.length === 0) return [];

      const meanings = keysOf(name.text).map(inPath(path, name.text, build, { isImport: true }));
      for (const [at, key] of keysOf(alias).entries()) bind(key, first(...meanings.slice(at, at + 1)));
      build.use("import", first(...meanings), name);
      return [];
    });
  });
}
