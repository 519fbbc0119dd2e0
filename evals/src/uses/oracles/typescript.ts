import { dirname } from "node:path";
import type TS from "typescript";
import { loadTypeScript, oracleOptions, sourceFilesIn, type Compiler } from "../../support/typescript.js";
import { pathFrom, type Kind, type Report } from "../truth.js";

/** Asks the TypeScript compiler where each identifier leads. Each file is checked under its nearest tsconfig.json. */
export async function askTypeScript(root: string): Promise<Report> {
  const ts = await loadTypeScript();
  const projects = new Map<string | undefined, string[]>();
  for (const file of sourceFilesIn(ts, root)) {
    const nearest = ts.findConfigFile(
      dirname(file),
      (path) => path.startsWith(root) && ts.sys.fileExists(path),
    );
    projects.set(nearest, [...(projects.get(nearest) ?? []), file]);
  }

  const report: Report = { declarations: [], references: [] };
  for (const [config, files] of projects) {
    const program = ts.createProgram(files, { ...oracleOptions(ts), ...pathOptions(ts, config) });
    const checker = program.getTypeChecker();
    for (const source of files.flatMap((file) => program.getSourceFile(file) ?? []))
      addFile(ts, checker, root, source, report);
  }
  return report;
}

/** Only the settings that say where imports lead are taken from the project. */
function pathOptions(ts: Compiler, config: string | undefined): TS.CompilerOptions {
  if (config === undefined) return {};
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const { baseUrl, paths, pathsBasePath } =
    ts.getParsedCommandLineOfConfigFile(config, undefined, host)?.options ?? {};
  return { baseUrl, paths, pathsBasePath };
}

function addFile(ts: Compiler, checker: TS.TypeChecker, root: string, source: TS.SourceFile, report: Report) {
  const pathOf = (node: TS.Node) => pathFrom(root, node.getSourceFile().fileName);
  const idOf = (node: TS.Node) => `${pathOf(node)}@${node.getStart()}-${node.end}`;
  const path = pathOf(source);

  function visit(node: TS.Node): void {
    ts.forEachChild(node, visit);
    if (!ts.isIdentifier(node)) return;
    const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;

    const description = describe(ts, node);
    if (description && checker.getSymbolAtLocation(node)?.declarations?.length === 1)
      report.declarations.push({ id: idOf(node.parent), path, line, ...description });

    const targets = targetsOf(ts, checker, node).map(idOf);
    if (targets.length > 0)
      report.references.push({ path, line, name: node.text, targets, isCall: isCalled(ts, node) });
  }
  visit(source);
}

/** The symbol that an identifier declares, if it is at the top of its file or a member of something that is. */
function describe(ts: Compiler, name: TS.Identifier): { kind: Kind; name: string } | undefined {
  const node = name.parent;
  if (nameOf(node) !== name) return undefined;
  const isTopLevel = ({ parent }: TS.Node) => ts.isSourceFile(parent);
  const atTop = (kind: Kind, statement: TS.Node) =>
    isTopLevel(statement) ? { kind, name: name.text } : undefined;

  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node))
    return atTop("type", node);
  if (ts.isVariableDeclaration(node)) return atTop("constant", node.parent.parent);
  if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) return atTop("function", node);

  const isField = ts.isPropertySignature(node) || ts.isPropertyDeclaration(node) || ts.isEnumMember(node);
  const isMethod =
    ts.isMethodSignature(node) || (ts.isMethodDeclaration(node) && ts.isClassLike(node.parent));
  if (!isField && !isMethod) return undefined;
  const owner = ts.isTypeLiteralNode(node.parent) ? node.parent.parent : node.parent;
  const ownerName = nameOf(owner);
  if (!ownerName || !isTopLevel(owner)) return undefined;
  return { kind: isField ? "field" : "function", name: `${ownerName.getText()}.${name.text}` };
}

const nameOf = (node: TS.Node & { name?: TS.Node }) => node.name;

/** The declarations that an identifier uses. A key of a literal or a pattern, or a JSX attribute, uses its field. */
function targetsOf(ts: Compiler, checker: TS.TypeChecker, node: TS.Identifier): TS.Declaration[] {
  const { parent } = node;
  const fieldsOf = (type: TS.Type | undefined) =>
    (type?.isUnion() ? type.types : [type]).map((part) => part?.getProperty(node.text));

  const symbols = [checker.getSymbolAtLocation(node)];
  if (ts.isJsxAttribute(parent)) {
    symbols.push(...fieldsOf(checker.getContextualType(parent.parent)));
  } else if (ts.isObjectLiteralExpression(parent.parent) && nameOf(parent) === node) {
    symbols.push(
      ...fieldsOf(checker.getContextualType(parent.parent)),
      checker.getShorthandAssignmentValueSymbol(parent),
    );
  } else if (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === node) {
    symbols.push(...fieldsOf(checker.getTypeAtLocation(parent.parent)));
  }
  return symbols
    .flatMap((symbol) => symbol ?? [])
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
    .flatMap((symbol) => symbol.declarations ?? [])
    .filter((declaration) => nameOf(declaration) !== node);
}

function isCalled(ts: Compiler, name: TS.Identifier): boolean {
  const callee = ts.isPropertyAccessExpression(name.parent) && name.parent.name === name ? name.parent : name;
  const { parent } = callee;
  if (ts.isJsxOpeningLikeElement(parent)) return parent.tagName === callee;
  return (ts.isCallExpression(parent) || ts.isNewExpression(parent)) && parent.expression === callee;
}
