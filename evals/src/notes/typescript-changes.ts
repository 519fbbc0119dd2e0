import ts from "typescript";
import type { Change, Definition } from "./changes.js";

const SWAPS = new Map(
  Object.entries({
    "+": "-",
    "-": "+",
    "*": "/",
    "===": "==",
    "!==": "===",
    "==": "===",
    "!=": "==",
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "+=": "-=",
    "|": "&",
    "&": "|",
  }),
);

/** Each definition in a file, with small changes that alter its meaning. */
export function typescriptDefinitions(path: string, text: string): Definition[] {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const lines = text.split("\n");
  const lineOf = (position: number) => file.getLineAndCharacterOfPosition(position).line + 1;

  function changesIn(definition: ts.Node, ownName: ts.Node): Change[] {
    const changes: Change[] = [];
    const visit = (node: ts.Node) => {
      const edit = node === ownName ? undefined : editOf(node);
      const { line, character } = file.getLineAndCharacterOfPosition(node.getStart());
      const old = lines[line] ?? "";
      if (edit && lineOf(node.end) === line + 1) {
        const text = old.slice(0, character) + edit.text + old.slice(character + node.getWidth());
        changes.push({ kind: edit.kind, line: line + 1, text });
      }
      ts.forEachChild(node, visit);
    };
    visit(definition);
    return changes;
  }

  const describe = (node: ts.Node, name: ts.Node | undefined, owner = ""): Definition[] =>
    name && ts.isIdentifier(name)
      ? [
          {
            path,
            name: owner + name.text,
            start: lineOf(node.getStart()),
            end: lineOf(node.end),
            changes: changesIn(node, name),
          },
        ]
      : [];

  return file.statements.flatMap((node) => {
    if (ts.isVariableStatement(node))
      return node.declarationList.declarations.flatMap((each) => describe(each, each.name));
    if (ts.isFunctionDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node))
      return describe(node, node.name);
    if (!ts.isClassDeclaration(node) || !node.name) return [];
    const owner = `${node.name.text}.`;
    const methods = node.members
      .filter(ts.isMethodDeclaration)
      .flatMap((each) => describe(each, each.name, owner));
    return [...describe(node, node.name), ...methods];
  });
}

function editOf(node: ts.Node): { kind: string; text: string } | undefined {
  const { SyntaxKind } = ts;
  if (ts.isNumericLiteral(node)) return { kind: "number", text: String(Number(node.text) + 1) };
  if (ts.isStringLiteralLike(node)) return { kind: "string", text: node.getText().replace(/.$/, " $&") };
  if (ts.isIdentifier(node) && !["const", "this"].includes(node.text))
    return { kind: "name", text: `${node.text}2` };
  if (node.kind === SyntaxKind.TrueKeyword) return { kind: "keyword", text: "false" };
  if (node.kind === SyntaxKind.FalseKeyword || node.kind === SyntaxKind.AnyKeyword)
    return { kind: "keyword", text: node.kind === SyntaxKind.AnyKeyword ? "unknown" : "true" };
  if (node.kind === SyntaxKind.QuestionToken && !ts.isConditionalExpression(node.parent))
    return { kind: "operator", text: "" };

  const isOperator = ts.isBinaryExpression(node.parent) && node.parent.operatorToken === node;
  const swapped = isOperator ? SWAPS.get(node.getText()) : undefined;
  return swapped === undefined ? undefined : { kind: "operator", text: swapped };
}
