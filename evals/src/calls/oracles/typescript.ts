import type TS from "typescript";
import { loadTypeScript, oracleOptions, sourceFilesIn, type Compiler } from "../../support/typescript.js";
import type { Verdict } from "../answers.js";

type CalledName = TS.Identifier | TS.PrivateIdentifier;

/** Asks the TypeScript compiler where each named call leads. */
export async function askTypeScript(root: string): Promise<Verdict[]> {
  const ts = await loadTypeScript();
  const files = sourceFilesIn(ts, root);
  const inCorpus = new Set(files);
  const program = ts.createProgram(files, oracleOptions(ts));
  const checker = program.getTypeChecker();

  function judge(callee: CalledName): Verdict {
    const file = fileOf(callee);
    let symbol = checker.getSymbolAtLocation(callee);
    if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);

    const declarations = symbol?.declarations ?? [];
    const local = declarations.filter((declaration) => inCorpus.has(fileOf(declaration)));
    const names = local.flatMap((declaration) => definedName(ts, declaration) ?? []);
    if (names[0]) return { kind: "resolved", file, name: names[0].getText(), files: names.map(fileOf) };

    const leavesCorpus = declarations.length > 0 && local.length === 0;
    return { kind: leavesCorpus ? "external" : "unknown", file, name: callee.text };
  }

  return files
    .flatMap((file) => program.getSourceFile(file) ?? [])
    .flatMap((source) => calledNames(ts, source))
    .map(judge);
}

const fileOf = (node: TS.Node) => node.getSourceFile().fileName;

function calledNames(ts: Compiler, source: TS.SourceFile): CalledName[] {
  const names: CalledName[] = [];
  function visit(node: TS.Node): void {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      const callee = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
      if (ts.isIdentifier(callee) || ts.isPrivateIdentifier(callee)) names.push(callee);
    }
    ts.forEachChild(node, visit);
  }
  visit(source);
  return names;
}

/** The name of a declaration that a code graph should hold. Parameters, locals and plain fields have none. */
function definedName(ts: Compiler, declaration: TS.Declaration): TS.Node | undefined {
  if (ts.isVariableDeclaration(declaration)) {
    return ts.isSourceFile(declaration.parent.parent.parent) ? declaration.name : undefined;
  }
  if (ts.isPropertyDeclaration(declaration)) {
    return ts.isFunctionLike(declaration.initializer) ? declaration.name : undefined;
  }
  const isDefinition =
    ts.isFunctionDeclaration(declaration) ||
    ts.isClassDeclaration(declaration) ||
    ts.isMethodDeclaration(declaration) ||
    ts.isMethodSignature(declaration);
  return isDefinition ? declaration.name : undefined;
}
