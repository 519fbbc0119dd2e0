import { redact } from "@amk/core/redact";
import type { FactsBuilder } from "../../facts/builder.js";
import { globalName, type Role } from "../../facts/model.js";
import type { Space } from "../../facts/scope.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import type { Draft } from "../../facts/terms.js";
import type { SyntaxNode, SyntaxTree } from "../../syntax/tree.js";

const WRAPPERS = new Set(["export_statement", "ambient_declaration"]);

/** A declaration with the `export` and `declare` around it. */
export function withModifiers(node: SyntaxNode): SyntaxNode {
  const { parent } = node;
  return parent && WRAPPERS.has(parent.type) ? withModifiers(parent) : node;
}

const SPACES: Partial<Record<Role, Space>> = {
  function: "value",
  variable: "value",
  interface: "type",
  typeAlias: "type",
};

/** Binds what a statement declares, and adds it to its module or namespace if other code can reach it. */
export function introduce(draft: Draft, statement: SyntaxNode, build: FactsBuilder): void {
  build.scope.bind(draft.name, draft, SPACES[draft.role] ?? "both");
  offer(draft, statement, build);
}

export function offer(draft: Draft, statement: SyntaxNode, build: FactsBuilder): void {
  if (draft.role !== "alias" && isGlobal(statement, build))
    build.share(build.declare(globalName(draft.name), "alias", draft));
  if (statement.type === "export_statement" && statement.has("default")) {
    build.module.add(build.declare("default", "alias", draft));
  } else if (isReachable(statement, build)) build.container.add(draft);
}

/** A statement declares a global if it is in `declare global`, or in a declaration file that is not a module. */
function isGlobal({ parent }: SyntaxNode, build: FactsBuilder): boolean {
  if (parent?.type === "statement_block") return !build.body && parent.parent?.has("global") === true;
  return parent?.type === "program" && isDeclarationFile(build) && !isModule(parent);
}

const isDeclarationFile = ({ path }: FactsBuilder) => /\.d\.[cm]?ts$/.test(path);

const moduleTests = new WeakMap<SyntaxTree, boolean>();

function isModule(program: SyntaxNode): boolean {
  const known =
    moduleTests.get(program.tree) ?? (program.has("import_statement") || program.has("export_statement"));
  moduleTests.set(program.tree, known);
  return known;
}

/** A namespace or a declaration file may leave `export` out, so all of its declarations count as reachable. */
function isReachable(statement: SyntaxNode, build: FactsBuilder): boolean {
  if (statement.type === "export_statement") return true;
  return build.body === undefined && (build.container !== build.module || isDeclarationFile(build));
}

/** Declares the thing that a statement such as `class A {}` or `type A = B` names. */
export function declareNamed(node: SyntaxNode, role: Role, kind: SymbolKind, build: FactsBuilder): Draft {
  const nameNode = node.field("name");
  const statement = withModifiers(node);
  const draft = build.declare(nameNode?.text ?? "default", role);
  const isExported = statement.type === "export_statement";
  const symbol = build.publish(draft, kind, {
    node,
    nameNode,
    body: node.field("body"),
    extent: [statement],
    isExported,
  });
  skipDecorators(symbol.header, node);
  introduce(draft, statement, build);
  return draft;
}

export function skipDecorators(header: { start: number }, node: SyntaxNode): void {
  const last = node.fields("decorator").at(-1);
  if (last) header.start = last.end;
}

export function isPrivate(member: SyntaxNode, name: string): boolean {
  return name.startsWith("#") || member.child("accessibility_modifier")?.text === "private";
}

/** Where the name of a key starts, which for a quoted key is after the quote. */
export function startOfKey(key: SyntaxNode): number {
  return key.type.endsWith("string") ? key.start + 1 : key.start;
}

/** The name of a property, if code could reach it after a dot. */
export function propertyName(key: SyntaxNode | undefined): string | undefined {
  if (key?.type.endsWith("identifier")) return key.text;
  const quoted = stringValue(key);
  return quoted !== undefined && /^[\p{L}_$][\p{L}\d_$]*$/u.test(quoted) && redact(quoted) === quoted
    ? quoted
    : undefined;
}

export function stringValue(node: SyntaxNode | undefined): string | undefined {
  const isPlain =
    node?.type === "string" || (node?.type === "template_string" && !node.has("template_substitution"));
  return isPlain ? node.text.slice(1, -1) : undefined;
}
