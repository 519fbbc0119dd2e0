import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { UNKNOWN_FOLDER } from "./linker.js";
import { addAlias, contextOf, named, type NameKind } from "./names.js";

const include: Reader = (node, build) => {
  build.read(node.first);
  const path = pathOf(node.first);
  const namesFile = path !== undefined && /(^|\/)\w[^/]*\.\w+$/.test(path);
  if (namesFile) build.import(path.replace(/^\.\/(?=\.\.?\/)/, ""), node);
};

export const importReaders: Readers = {
  include_expression: include,
  include_once_expression: include,
  require_expression: include,
  require_once_expression: include,

  namespace_definition(node, build) {
    const context = contextOf(build);
    context.namespace = node.field("name")?.text ?? "";
    for (const part of node.field("name")?.children ?? []) build.local(part);
    context.aliases = new Map();
    build.read(node.field("body"));
  },

  namespace_use_declaration(node, build) {
    const group = node.field("body");
    const prefix = group ? `${node.child("namespace_name")?.text}\\` : "";
    const clauses = (group ?? node).children.filter((each) => each.type === "namespace_use_clause");
    // In `use function a, b`, the grammar gives the keyword to the first clause alone.
    const common = kindOf(node) ?? (group ? undefined : kindOf(clauses[0]));
    for (const clause of clauses) readUse(clause, prefix, kindOf(clause) ?? common ?? "class", build);
  },
};

function readUse(clause: SyntaxNode, prefix: string, kind: NameKind, build: FactsBuilder): void {
  const fullName = `${prefix}${clause.first?.text}`.replace(/^\\/, "");
  const alias = clause.field("alias")?.text ?? fullName.slice(fullName.lastIndexOf("\\") + 1);
  addAlias(kind, alias, fullName, build);
  build.import(fullName, clause);
  build.use("import", named(kind, `\\${fullName}`, build), clause.first ?? clause);
}

function kindOf(node: SyntaxNode | undefined): NameKind | undefined {
  const keyword = node?.field("type")?.type;
  return keyword === "function" || keyword === "const" ? keyword : undefined;
}

/** Returns the part of a path that is written literally. `.` stands for the file's own folder. */
function pathOf(node: SyntaxNode | undefined): string | undefined {
  switch (node?.type) {
    case "parenthesized_expression":
    case "argument":
      return pathOf(node.first);
    case "string":
    case "encapsed_string":
      return /^["']([\w ./@+-]*)["']$/.exec(node.text)?.[1];
    case "name":
      return node.text === "__DIR__" ? "." : node.text === "DIRECTORY_SEPARATOR" ? "/" : undefined;
    case "function_call_expression":
      return /^\\?dirname$/.test(node.field("function")?.text ?? "") ? parentPath(node) : undefined;
    case "binary_expression": {
      const [left, right] = [pathOf(node.field("left")), pathOf(node.field("right"))];
      if (right === undefined || node.field("operator")?.type !== ".") return undefined;
      return left === undefined ? UNKNOWN_FOLDER + right.replace(/^\//, "") : left + right;
    }
    default:
      return undefined;
  }
}

/** Evaluates `dirname(path, levels)`. */
function parentPath(call: SyntaxNode): string | undefined {
  const [argument, levels] = call.field("arguments")?.children ?? [];
  const count = levels ? Number(/^[1-9]$/.exec(levels.text)?.[0]) : 1;
  if (Number.isNaN(count)) return undefined;
  if (argument?.text === "__FILE__") return `.${"/..".repeat(count - 1)}`;
  const path = pathOf(argument);
  return path?.startsWith(".") ? path + "/..".repeat(count) : undefined;
}
