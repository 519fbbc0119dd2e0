import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL, componentKey } from "../../facts/model.js";
import { UNKNOWN, first, free, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readClass } from "./classes.js";
import { isFunctionExpression, namesFunction, readFunction } from "./functions.js";
import { declareNamed, offer, stringValue, withModifiers } from "./naming.js";

export const moduleReaders: Readers = {
  import_statement(node, build) {
    const required = node.child("import_require_clause");
    const module = readSource(required ?? node, build);
    if (required) bindImport(required.first, module, build);

    for (const part of node.child("import_clause")?.children ?? []) {
      if (part.type === "identifier") bindImport(part, importedAt(part, module, "default", build), build);
      else if (part.type === "namespace_import") {
        build.local(part.first);
        bindImport(part.first, module, build);
      } else {
        for (const { name, alias } of specifiers(part)) {
          if (alias !== name) build.local(alias);
          bindImport(alias, importedAt(name, module, nameOf(name), build), build);
        }
      }
    }
  },

  import_alias(node, build) {
    const [name, target] = node.children;
    const alias = build.declare(name?.text ?? "", "alias", build.read(target));
    build.scope.bind(alias.name, alias, "both");
    offer(alias, withModifiers(node), build);
  },

  export_statement(node, build) {
    const declaration = node.field("declaration");
    const clause = node.child("export_clause");
    const namespace = node.child("namespace_export");

    if (declaration) build.read(declaration);
    else if (clause) readExportClause(clause, node.field("source") && readSource(node, build), build);
    else if (namespace) addExport(nameOf(namespace.first), readSource(node, build), build);
    else if (node.field("source")) build.module.bases.push(readSource(node, build));
    else if (node.has("default")) readDefaultExport(node, build);
    else if (node.has("=")) exportAsModule(build.read(node.first), build);
  },
};

/** Exports a value as the whole module, as `module.exports = value` and `export = value` do. */
export function exportAsModule(value: Term, build: FactsBuilder): void {
  if (value.op === "name") build.exportedNames.add(value.name);
  if (value.op === "declared") {
    for (const { name, symbol } of value.members) {
      if (symbol) symbol.isExported = true;
      else build.exportedNames.add(name);
    }
  }
  build.module.add(build.declare(PROTOCOL.module, "alias", value));
  build.module.bases.push(value);
}

function readSource(node: SyntaxNode, build: FactsBuilder): Term {
  const specifier = stringValue(node.field("source"));
  return specifier === undefined ? UNKNOWN : build.import(specifier, node);
}

/** The default export of a CommonJS module is the module. */
function importedAt(node: SyntaxNode, module: Term, name: string, build: FactsBuilder): Term {
  const exported = member(module, name);
  // Nuxt offers all that it imports for a project as two modules.
  const from = module.op === "import" ? module.label : undefined;
  if (from === "#imports" || from === "#components")
    return build.use("import", first(exported, free(from === "#imports" ? name : componentKey(name))), node);
  return build.use("import", name === "default" ? first(exported, module) : exported, node);
}

function exportedAt(name: SyntaxNode, build: FactsBuilder): Term {
  return build.use("import", build.name(name, "both"), name);
}

function bindImport(name: SyntaxNode | undefined, target: Term, build: FactsBuilder): void {
  if (name) build.scope.bind(name.text, build.declare(name.text, "alias", target), "both");
}

function addExport(name: string, target: Term, build: FactsBuilder): void {
  if (target.op === "name") build.exportedNames.add(target.name);
  build.container.add(build.declare(name, "alias", target));
}

function readExportClause(clause: SyntaxNode, module: Term | undefined, build: FactsBuilder): void {
  for (const { name, alias } of specifiers(clause)) {
    addExport(
      nameOf(alias),
      module ? importedAt(name, module, nameOf(name), build) : exportedAt(name, build),
      build,
    );
  }
}

function readDefaultExport(statement: SyntaxNode, build: FactsBuilder): void {
  const value = statement.field("value");
  if (!value) return;
  if (value.type === "identifier") return addExport("default", exportedAt(value, build), build);
  if (value.type === "class")
    return void readClass(value, declareNamed(value, "class", "class", build), build);
  if (isFunctionExpression(value))
    return void readFunction(value, declareNamed(value, "function", "function", build), build);

  const draft = build.module.add(build.declare("default", "variable"));
  build.publish(draft, "constant", { node: statement, body: value, isExported: true });
  draft.forwardsCalls = namesFunction(value);
  draft.values.push(build.within(draft, () => build.read(value)));
}

function specifiers(list: SyntaxNode): { name: SyntaxNode; alias: SyntaxNode }[] {
  return list.children.flatMap((specifier) => {
    const name = specifier.field("name");
    return name ? [{ name, alias: specifier.field("alias") ?? name }] : [];
  });
}

/** An exported name may be written as a string. In some positions `default` is a keyword, and has no node. */
function nameOf(node: SyntaxNode | undefined): string {
  return stringValue(node) ?? node?.text ?? "default";
}
