import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { UNKNOWN, first, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { attributesNamed, isConfigured, publishItem } from "./attributes.js";
import { introduce, isCapitalized, moduleName, nameOf } from "./naming.js";
import { ownerTerm, pathTerm, segmentsOf, type Segment } from "./paths.js";

export const moduleReaders: Readers = {
  declaration_list: readItems,

  mod_item(node, build) {
    const name = nameOf(node.field("name"));
    const body = node.field("body");
    const outer = build.name(node, "type", moduleName("self"));
    const draft = body
      ? publishItem(node, build.declare(moduleName(name), "object"), "namespace", build)
      : build.declare(moduleName(name), "alias", build.import(fileOf(node, name), node));
    introduce(draft, build, isConfigured(node));
    if (!body) build.use("import", draft, node.field("name") ?? node);
    if (attributesNamed(node, "macro_use").length > 0) build.module.bases.push(draft);

    if (!body) return;
    build.within(draft, () =>
      build.inScope("block", () => {
        beginModule(outer, build);
        readItems(body, build);
      }),
    );
  },

  extern_crate_declaration(node, build) {
    const name = nameOf(node.field("name"));
    const crate = name === "self" ? build.module : build.import(name, node);
    introduce(build.declare(moduleName(nameOf(node.field("alias")) || name), "alias", crate), build);
    if (attributesNamed(node, "macro_use").length > 0) build.module.bases.push(crate);
  },

  use_declaration: (node, build) => readUse(node.field("argument"), [], node, build),
};

export function beginModule(parent: Term, build: FactsBuilder): void {
  build.scope.bind(moduleName("self"), build.container, "both");
  introduce(build.declare(moduleName("super"), "alias", parent), build);
}

/**
 * Reads the built items first, then those that `cfg` leaves out, and last the `impl` blocks, which need their types.
 */
export function readItems(list: SyntaxNode, build: FactsBuilder): void {
  const later: SyntaxNode[] = [];
  const impls: SyntaxNode[] = [];
  for (const item of list.children) {
    if (item.type === "attribute_item") continue;
    if (item.type === "impl_item") impls.push(item);
    else if (isConfigured(item)) build.read(item);
    else later.push(item);
  }
  build.readAll([...later, ...impls]);
}

/** The inline modules around a node, outermost first. */
function modulesAround(node: SyntaxNode): string[] {
  const { parent } = node;
  if (!parent) return [];
  return [...modulesAround(parent), ...(parent.type === "mod_item" ? [nameOf(parent.field("name"))] : [])];
}

/** The specifier of a module that has a file of its own. */
function fileOf(item: SyntaxNode, name: string): string {
  const path = attributesNamed(item, "path")[0]?.field("value")?.text.slice(1, -1);
  const around = modulesAround(item);
  return path === undefined ? ["self", ...around, name].join("::") : [".", ...around, path].join("/");
}

function readUse(
  node: SyntaxNode | undefined,
  prefix: readonly Segment[],
  statement: SyntaxNode,
  build: FactsBuilder,
): void {
  const extended = (path: SyntaxNode | undefined) =>
    [...prefix, ...segmentsOf(path, build)].filter(({ name }, position) => name !== "self" || position === 0);

  switch (node?.type) {
    case undefined:
      return;
    case "use_list":
      for (const each of node.children) readUse(each, prefix, statement, build);
      return;
    case "scoped_use_list":
      return readUse(node.field("list"), extended(node.field("path")), statement, build);
    case "use_wildcard":
      return readGlob(extended(node.first), statement, build);
    case "use_as_clause":
      return bindUse(extended(node.field("path")), nameOf(node.field("alias")), statement, build);
    default: {
      const path = extended(node);
      return bindUse(path, path.at(-1)?.name ?? "", statement, build);
    }
  }
}

function bindUse(path: readonly Segment[], name: string, statement: SyntaxNode, build: FactsBuilder): void {
  recordImport(path, statement, build);
  if (name === "_") return;
  const bind = (boundName: string, term: Term) =>
    introduce(build.declare(boundName, "alias", term), build, isConfigured(statement));

  const last = path.at(-1);
  const module = isCapitalized(name) ? UNKNOWN : ownerTerm(path, build);
  if (last && (path.length > 1 || last.name !== name)) {
    const item = pathTerm(path, build, "value");
    bind(name, item);
    build.use("import", first(item, module), last.node);
  }
  // A lower-case name can be a function, a module or a macro, so it is bound as each.
  if (!isCapitalized(name)) bind(moduleName(name), module);
}

function readGlob(path: readonly Segment[], statement: SyntaxNode, build: FactsBuilder): void {
  recordImport(path, statement, build);
  const source = ownerTerm(path, build);
  const isInline = build.container.role === "object";
  if (isInline) build.container.bases.push(source);

  // A name that the file does not bind is looked up in all of its glob imports, including those in inner modules.
  const isAround =
    path.length <= modulesAround(statement).length && path.every(({ name }) => name === "super");
  if (!isAround) build.module.bases.push(source);
}

/** Records the modules of a path relative to the file, so that the linker can find the file that they name. */
function recordImport(path: readonly Segment[], statement: SyntaxNode, build: FactsBuilder): void {
  const all = path.map(({ name }) => name);
  const firstType = all.findIndex(isCapitalized);
  const names = firstType < 0 ? all : all.slice(0, firstType);

  const around = modulesAround(statement);
  while (names[0] === "super" && around.length > 0) {
    around.pop();
    names.splice(0, 1, ...(names[1] === "super" ? [] : ["self"]));
  }
  if (names[0] === "self") names.splice(1, 0, ...around);
  if (names.length > 0 && names.join() !== "self") build.import(names.join("::"), statement);
}
