import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import { first, member, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readTypeName, sharedPartKey, sharedPartsOf } from "./types.js";

/** The SDKs import these namespaces into every file, so projects put their extensions there. */
const IS_IMPLICIT =
  /^(System(\.(Collections\.Generic|IO|Linq|Net\.Http(\.Json)?|Threading(\.Tasks)?))?|Microsoft\.AspNetCore\.(Builder|Hosting|Http|Routing)|Microsoft\.Extensions\.(Configuration|DependencyInjection|Hosting|Logging))$/;
/** The files of those namespaces share them under this name. */
const IMPLICIT_USINGS = "_implicit_";

export const namespaceReaders: Readers = {
  namespace_declaration: readNamespace,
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

    const sources = isType ? [meaning] : [meaning, sharedPartsOf(name)];
    if (alias) build.moduleScope.bind(alias.text, meaning, "both");
    else if (!node.has("global")) addSources(sources, build);
    else
      (
        build.module.member(PROTOCOL.globalImports) ??
        build.module.add(build.declare(PROTOCOL.globalImports, "object"))
      ).bases.push(...sources);
  },
};

/** The global usings stay last, because they may be those of another project. */
function addSources(sources: readonly Term[], { module }: FactsBuilder): void {
  module.bases.splice(-1, 0, ...sources);
}

/** The declarations that are in their right namespace already. */
const placed = new WeakSet<Draft>();

/** The types of a namespace that is not the file's unit are moved out of the unit, and shared under its name. */
function readNamespace(node: SyntaxNode, build: FactsBuilder): void {
  const { module } = build;
  const parts = namespaceOf(node);
  const name = parts.join(".");
  const before = module.members.length;
  const unplaced = () => module.members.slice(before).filter((each) => !placed.has(each));
  if (name === build.packageName) {
    build.readInside(node.field("body"));
    for (const draft of unplaced()) placed.add(draft);
    return;
  }

  build.inScope("block", () => {
    build.readInside(node.field("body"));
    const own = unplaced();
    if (own.length === 0) return;
    module.members = module.members.filter((each) => !own.includes(each));
    const part = build.share(build.declare(sharedPartKey(name), "object"));
    placed.add(part);
    part.members = own;
    // Names are looked up after the file is read, so these bindings apply to the whole body.
    for (const draft of own) if (draft.role === "class") build.scope.bind(draft.name, draft, "both");
    addSources(sourcesAround(parts, node, build), build);
  });
}

function namespaceOf(node: SyntaxNode | undefined): string[] {
  if (!node) return [];
  const own = node.type === "namespace_declaration" ? node.field("name")?.text.split(".") : undefined;
  return [...namespaceOf(node.parent), ...(own ?? [])];
}

/** The namespace that `parts` spell and those around it, from the innermost outwards. */
function sourcesAround(parts: readonly string[], node: SyntaxNode, build: FactsBuilder): Term[] {
  return parts
    .map((_, depth) => parts.slice(0, parts.length - depth).join("."))
    .flatMap((name) => [build.import(name, node, { isTentative: true }), sharedPartsOf(name)]);
}

/** A file's unit is the first namespace in which it declares types. It also sees the enclosing namespaces. */
export function enterNamespace(root: SyntaxNode, build: FactsBuilder): void {
  const parts = firstNamespaceIn(root);
  build.packageName = parts.join(".");

  const global = build.import("global", root, { isTentative: true });
  // The unit's own files are searched first in any case, so it is not imported.
  const around = [
    sharedPartsOf(build.packageName),
    ...sourcesAround(parts.slice(0, -1), root, build),
    global,
  ];
  const implicit = sharedPartsOf(IMPLICIT_USINGS);
  build.module.bases.push(
    ...(parts.length > 0 ? around : []),
    implicit,
    member(global, PROTOCOL.globalImports),
  );
  if (IS_IMPLICIT.test(build.packageName)) {
    const offer = build.share(build.declare(sharedPartKey(IMPLICIT_USINGS), "object"));
    placed.add(offer);
    offer.bases.push(build.import(build.packageName, root, { isTentative: true }));
  }
}

function firstNamespaceIn(node: SyntaxNode | undefined): string[] {
  const declarations =
    node?.children.flatMap((each) => (each.type.startsWith("preproc_") ? each.children : [each])) ?? [];
  const found = declarations.find(({ type }) => type.endsWith("_declaration"));
  if (!found?.type.includes("namespace")) return [];
  return [...(found.field("name")?.text.split(".") ?? []), ...firstNamespaceIn(found.field("body"))];
}

/** A Razor file is in the namespace of its folder, which starts at a project's folder that the file does not name. */
export function enterRazorFile(root: SyntaxNode, build: FactsBuilder): void {
  enterNamespace(root, build);
  const folders = build.path.split("/").slice(0, -1);
  for (const start of folders.keys()) addSources(sourcesAround(folders.slice(start), root, build), build);
}
