import { createHash } from "node:crypto";
import ts from "typescript";
import type { Definition } from "./definitions.js";

/** A file's definitions, by the TypeScript compiler's parser. */
export function typescriptDefinitions(path: string, text: string): Definition[] {
  const file = ts.createSourceFile(path.replace(/\.jsx?$/, ".tsx"), text, ts.ScriptTarget.Latest, true);
  const lineOf = (position: number) => file.getLineAndCharacterOfPosition(position).line + 1;
  const describe = (node: ts.Node, name: ts.Node | undefined, owner = ""): Definition[] => {
    if (!name || !ts.isIdentifier(name)) return [];
    const digest = createHash("sha1").update(shapeOf(node, name)).digest("hex");
    return [{ name: owner + name.text, digest, start: lineOf(node.getStart()), end: lineOf(node.end) }];
  };

  return file.statements.flatMap((node) => {
    if (ts.isVariableStatement(node)) {
      const [only, ...others] = node.declarationList.declarations;
      return others.length === 0 ? describe(node, only?.name) : [];
    }
    if (ts.isFunctionDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node))
      return describe(node, node.name);
    if (!ts.isClassDeclaration(node) || !node.name) return [];
    const owner = `${node.name.text}.`;
    const methods = node.members.filter(ts.isMethodDeclaration);
    return [...describe(node, node.name), ...methods.flatMap((each) => describe(each, each.name, owner))];
  });
}

/** The tree without the definition's name, and without what a formatter may change. */
function shapeOf(node: ts.Node, name: ts.Node): string {
  if (node === name) return "";
  if (ts.isParenthesizedExpression(node)) return shapeOf(node.expression, name);
  if (ts.isParenthesizedTypeNode(node)) return shapeOf(node.type, name);
  if (ts.isJsxText(node)) return node.text.trim().replace(/\s+/g, " ");
  if (ts.isJsxExpression(node) && !node.expression) return "";
  const isText = ts.isMemberName(node) || ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node);
  const detail = isText ? node.text : "operator" in node ? String(node.operator) : "";
  const parts = [`${node.kind} ${detail} ${node.flags & ts.NodeFlags.BlockScoped}`];
  ts.forEachChild(node, (child) => void parts.push(shapeOf(child, name)));
  return `(${parts.join("")})`;
}
